package jsontree

// scanLimit is the size up to which comparing each child beats building a map.
const scanLimit = 32

// Get returns the member with the key. Of duplicates it returns the last, as JavaScript and Python do.
func (n Node) Get(key string) (found Node) {
	scanned := 0
	for child := range n.Members() {
		if scanned++; scanned > scanLimit {
			return n.byName()[key]
		}
		if child.Key() == key {
			found = child
		}
	}
	return found
}

// Has reports whether an object has the key.
func (n Node) Has(key string) bool { return n.Get(key).Exists() }

// Entry returns the last element of an array that is the string.
func (n Node) Entry(text string) (found Node) {
	scanned := 0
	for child := range n.Elements() {
		if scanned++; scanned > scanLimit {
			return n.byName()[text]
		}
		if child.Str() == text && child.Is(String) {
			found = child
		}
	}
	return found
}

// Lists reports whether an array holds the string.
func (n Node) Lists(text string) bool { return n.Entry(text).Exists() }

// byName indexes the keys of a large object, or the strings of a large array, on first use.
// Thousands of findings may each ask for one.
func (n Node) byName() map[string]Node {
	if index, isBuilt := n.tree.indexes.Load(n.id); isBuilt {
		return index.(map[string]Node)
	}
	index := make(map[string]Node, n.Len())
	for child := range n.Children() {
		if n.Is(Object) {
			index[child.Key()] = child
		} else if child.Is(String) {
			index[child.Str()] = child
		}
	}
	n.tree.indexes.Store(n.id, index)
	return index
}
