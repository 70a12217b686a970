package provider

import "slices"

// Facts returns the facts of the shape's owner on a check that hold for a plain tool of the shape.
func (s Shape) Facts(check Check) (facts []*Fact) {
	all, mode := s.Owner().Facts(), Mode{Shape: s}
	for i := range all {
		if f := &all[i]; f.Check == check && mode.admits(f) {
			facts = append(facts, f)
		}
	}
	return facts
}

// ToolKeys returns the keys that a tool of the shape may have.
func (s Shape) ToolKeys() []string { return s.Facts(ToolKeys)[0].Keys }

// HasKey reports whether the key is one of ToolKeys.
func (s Shape) HasKey(key string) bool { return slices.Contains(s.ToolKeys(), key) }
