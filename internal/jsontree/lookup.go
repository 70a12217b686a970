package jsontree

// scanLimit is the size up to which comparing each child beats building a map.
const scanLimit = 16

// Lookup finds the children of one container by name, in constant time however large it is.
// A member's name is its key, and an element's name is its text.
type Lookup struct {
	container Node
	byName    map[string]Node
}

// Lookup prepares a container for many look-ups.
func (n Node) Lookup() Lookup {
	l := Lookup{container: n}
	if size := n.Len(); size > scanLimit {
		l.byName = make(map[string]Node, size)
		for child := range n.Children() {
			if child.isNamed() {
				l.byName[child.name()] = child
			}
		}
	}
	return l
}

// Get returns the last child with the name.
func (l Lookup) Get(name string) (found Node) {
	if l.byName != nil {
		return l.byName[name]
	}
	for child := range l.container.Children() {
		if child.name() == name && child.isNamed() {
			found = child
		}
	}
	return found
}

// Has reports whether a child has the name.
func (l Lookup) Has(name string) bool { return l.Get(name).Exists() }

func (n Node) isNamed() bool { return n.IsMember() || n.Is(String) }

func (n Node) name() string {
	if n.IsMember() {
		return n.Key()
	}
	return n.Str()
}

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
