package jsontree

// keyFilter is a one-word Bloom filter of an object's keys. It spares nearly every object the search for duplicates.
type keyFilter uint64

// add reports whether the key may have been added before.
func (f *keyFilter) add(key string) bool {
	hash := 7 * len(key)
	if key != "" {
		hash += int(key[0]) + 3*int(key[len(key)-1])
	}
	bit := keyFilter(1) << (hash % 64)
	seen := *f&bit != 0
	*f |= bit
	return seen
}

// Duplicate is two members of one object with the same key, and none with that key between them.
type Duplicate struct{ Earlier, Later Node }

// Duplicates returns every repeated key.
func (t *Tree) Duplicates() (duplicates []Duplicate) {
	for id := range t.records {
		if t.records[id].flags&mayRepeatKey == 0 {
			continue
		}
		latest := make(map[string]Node, t.Node(id).Len())
		for child := range t.Node(id).Members() {
			if !child.IsMember() {
				continue
			}
			if earlier, seen := latest[child.Key()]; seen {
				duplicates = append(duplicates, Duplicate{earlier, child})
			}
			latest[child.Key()] = child
		}
	}
	return duplicates
}
