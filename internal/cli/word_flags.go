package cli

import (
	"errors"
	"slices"
	"strings"

	"tooldef/internal/wording"
)

// wordFlag is a flag that takes one of a few words.
type wordFlag[S ~string] struct {
	value   *S
	choices []S
}

func oneWordOf[S ~string](value *S, choices ...S) wordFlag[S] { return wordFlag[S]{value, choices} }

func (f wordFlag[S]) String() string { return string(*f.value) }
func (f wordFlag[S]) Type() string   { return "string" }

func (f wordFlag[S]) Set(word string) error {
	if !slices.Contains(f.choices, S(word)) {
		return errors.New(suggest(word, words(f.choices)))
	}
	*f.value = S(word)
	return nil
}

// wordListFlag is a flag that takes several such words, by being repeated or with commas between them.
type wordListFlag[S ~string] struct {
	values  *[]S
	choices []S
}

func someWordsOf[S ~string](values *[]S, choices ...S) wordListFlag[S] {
	return wordListFlag[S]{values, choices}
}

func (f wordListFlag[S]) String() string { return strings.Join(words(*f.values), ",") }
func (f wordListFlag[S]) Type() string   { return "strings" }

func (f wordListFlag[S]) Set(list string) error {
	for word := range strings.SplitSeq(list, ",") {
		var value S
		if err := oneWordOf(&value, f.choices...).Set(strings.TrimSpace(word)); err != nil {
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
func listed[S ~string](choices []S) string { return wording.List(words(choices), "or") }
