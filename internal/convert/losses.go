package convert

import (
	"slices"

	"tooldef/internal/jsontree"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Outcome is what became of a part of the source.
type Outcome string

// The outcomes.
const (
	Dropped Outcome = "dropped"
	Changed Outcome = "changed"
	// Refused marks what was written as it stood, although the new provider refuses it: no repair is known.
	Refused Outcome = "refused"
)

// Loss is one thing that did not arrive unchanged.
type Loss struct {
	// Node is its place in the source.
	Node    jsontree.Node
	Outcome Outcome
	// Message is a sentence. Text from the file is quoted and escaped in it.
	Message string
}

// coverage is how much of a node the conversion has handled.
type coverage uint8

const (
	unhandled     coverage = iota
	partlyHandled          // something in the node is handled
	fullyHandled           // the whole node was carried over, or its loss is listed
)

// lossTracker notes which nodes of the source are handled, so that nothing can be dropped in silence.
type lossTracker struct {
	doc     *tooldoc.Document
	to      *shape.Shape
	handled map[int]coverage // by node ID
	losses  []Loss
}

// markHandled records that nodes were carried over, or that their loss needs no further word.
func (l *lossTracker) markHandled(nodes ...jsontree.Node) {
	for _, node := range nodes {
		if node.Exists() {
			l.handled[node.ID()] = fullyHandled
			l.markPartlyHandled(node.Parent())
		}
	}
}

// markPartlyHandled records that a container arrives, and that each of its members must still be handled.
func (l *lossTracker) markPartlyHandled(node jsontree.Node) {
	for ; node.Exists() && l.handled[node.ID()] == unhandled; node = node.Parent() {
		l.handled[node.ID()] = partlyHandled
	}
}

// addLoss lists a loss. The sentence starts with the tool that holds the node, if one does.
func (l *lossTracker) addLoss(node jsontree.Node, outcome Outcome, sentence string) {
	if t := l.doc.ToolAt(node); t != nil && t.Name != "" {
		sentence = "Tool " + wording.Quote(t.Name) + ": " + sentence
	}
	l.losses = append(l.losses, Loss{node, outcome, sentence + "."})
}

// listDropped lists as dropped all that is not handled under a node.
func (l *lossTracker) listDropped(node jsontree.Node) {
	switch l.handled[node.ID()] {
	case fullyHandled:
	case partlyHandled:
		for child := range node.Children() {
			l.listDropped(child)
		}
	default:
		l.addLoss(node, Dropped, l.whyDropped(node))
	}
}

func (l *lossTracker) whyDropped(node jsontree.Node) string {
	subject := wording.Quote(node.Key())
	if !node.IsMember() || l.doc.Choice.Node.Contains(node.Parent()) {
		subject = wording.Quote(node.Pointer())
	}
	isAboutChoice := l.doc.Choice.Node.Contains(node) || node.Contains(l.doc.Choice.Node)
	switch t := l.doc.ToolAt(node); {
	case t != nil && t.Kind == tooldoc.Builtin && t.Entry == node:
		return wording.Quote(t.BuiltinType) + " has no counterpart in the " + l.to.Title + " shape"
	case t != nil && t.Kind == tooldoc.Builtin:
		return "the setting " + subject + " is not carried over"
	case t != nil && t.Kind == tooldoc.Function, isAboutChoice:
		return subject + " has no place in the " + l.to.Title + " shape"
	}
	return subject + " is neither a tool nor the tool choice"
}

// sorted returns the losses in source order. A repair that had to wait for a later round is listed once.
func (l *lossTracker) sorted() []Loss {
	seen := make(map[Loss]bool, len(l.losses))
	losses := slices.DeleteFunc(l.losses, func(loss Loss) bool {
		repeated := seen[loss]
		seen[loss] = true
		return repeated
	})
	slices.SortStableFunc(losses, inSourceOrder)
	return losses
}

func inSourceOrder(a, b Loss) int { return a.Node.ID() - b.Node.ID() }
