package cli

import "slices"

// joinMoved pairs each deleted file with the added one that has most of its tools, so that moving a file breaks nothing.
func (f *finder) joinMoved(pairs []filePair) []filePair {
	isDeleted := func(pair filePair) bool { return pair.before.exists && !pair.after.exists }
	if !slices.ContainsFunc(pairs, isDeleted) {
		return pairs
	}
	addedWith := map[string][]*filePair{} // by the name of a tool
	for i := range pairs {
		if added := &pairs[i]; !added.before.exists {
			for _, name := range added.after.toolNames() {
				addedWith[name] = append(addedWith[name], added)
			}
		}
	}
	moved := map[string]bool{}
	for _, deleted := range pairs {
		if !isDeleted(deleted) {
			continue
		}
		if successor := successorOf(deleted.before.toolNames(), addedWith); successor != nil {
			successor.before, moved[deleted.path] = deleted.before, true
			f.note("%s was compared with %s, which had its tools", successor.name, deleted.before.label)
		}
	}
	return slices.DeleteFunc(pairs, func(pair filePair) bool { return moved[pair.path] })
}

// successorOf returns the added file with the most of the tools, if that is over half and it is not paired yet.
func successorOf(names []string, addedWith map[string][]*filePair) (best *filePair) {
	shared, most := map[*filePair]int{}, len(names)/2
	for _, name := range names {
		for _, added := range addedWith[name] {
			shared[added]++
			if shared[added] > most && !added.before.exists {
				best, most = added, shared[added]
			}
		}
	}
	return best
}

// toolNames returns each name once. A version that does not parse has none, and its comparison says why.
func (v fileVersion) toolNames() (names []string) {
	lists, _ := v.lists()
	for _, list := range lists {
		for i := range list.Tools {
			if name := list.Tools[i].Name; name != "" {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
