package jsontree

// IsPartial reports whether an object or array may have more children than the tree shows, as with a spread.
func (n Node) IsPartial() bool { return n.record().flags&partial != 0 }

// HasUnknown reports whether the node, or anything in it, is Unknown or partial.
func (n Node) HasUnknown() bool { return n.record().flags&holdsUnknown != 0 }
