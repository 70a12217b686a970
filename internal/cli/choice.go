package cli

import (
	"errors"
	"slices"
	"strings"

	"tooldef/internal/text"
)

// choiceFlag is a flag that takes one of a few words.
type choiceFlag[S ~string] struct {
	value   *S
	choices []S
}

func oneOf[S ~string](value *S, choices ...S) choiceFlag[S] { return choiceFlag[S]{value, choices} }

func (f choiceFlag[S]) String() string { return string(*f.value) }
func (f choiceFlag[S]) Type() string   { return "string" }

func (f choiceFlag[S]) Set(word string) error {
	if !slices.Contains(f.choices, S(word)) {
		return errors.New(suggest(word, words(f.choices)))
	}
	*f.value = S(word)
	return nil
}

// choicesFlag is a flag that takes several such words, by being repeated or with commas between them.
type choicesFlag[S ~string] struct {
	values  *[]S
	choices []S
}

func anyOf[S ~string](values *[]S, choices ...S) choicesFlag[S] {
	return choicesFlag[S]{values, choices}
}

func (f choicesFlag[S]) String() string { return strings.Join(words(*f.values), ",") }
func (f choicesFlag[S]) Type() string   { return "strings" }

func (f choicesFlag[S]) Set(list string) error {
	for word := range strings.SplitSeq(list, ",") {
		var value S
		if err := oneOf(&value, f.choices...).Set(strings.TrimSpace(word)); err != nil {
			return err
		}
		if !slices.Contains(*f.values, value) {
			*f.values = append(*f.values, value)
		}
	}
	return nil
}

func words[S ~string](choices []S) []string {
	all := make([]string, len(choices))
	for i, choice := range choices {
		all[i] = string(choice)
	}
	return all
}

// listed writes choices for a flag's help: "a, b or c".
func listed[S ~string](choices []S) string { return text.List(words(choices), "or") }
