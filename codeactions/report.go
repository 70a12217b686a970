package codeactions

import "strings"

// section is a part of a report. It says each thing once, over all the places where it holds.
type section struct {
	heading string
	order   []string
	places  map[string][]string // by what is said of them
	seen    map[[2]string]bool
}

// add takes "" for a place if the sentence names its own.
func (s *section) add(sentence, place string) {
	if s.places == nil {
		s.places, s.seen = map[string][]string{}, map[[2]string]bool{}
	}
	if s.seen[[2]string{sentence, place}] {
		return
	}
	s.seen[[2]string{sentence, place}] = true
	if s.places[sentence] == nil {
		s.order = append(s.order, sentence)
	}
	s.places[sentence] = append(s.places[sentence], place)
}

// count is how many times the section says something of a place.
func (s *section) count() int { return len(s.seen) }

// report is plain text: a summary on the first line, then the sections that have something to say.
func report(summary string, sections ...*section) string {
	lines := []string{summary + " Undo brings the old text back."}
	for _, s := range sections {
		if len(s.order) > 0 {
			lines = append(lines, "", s.heading)
		}
		for _, sentence := range s.order {
			lines = append(lines, "  "+sentence)
			for _, place := range s.places[sentence] {
				if place != "" {
					lines = append(lines, "      "+place)
				}
			}
		}
	}
	return strings.Join(lines, "\n")
}
