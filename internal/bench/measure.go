package main

// The warm-up in the editor is for Node's compiler, which needs many keystrokes to reach its best.
var (
	smallKeystrokes = schedule{warmUp: 1000, rounds: 1001}
	largeKeystrokes = schedule{warmUp: 50, rounds: 101}
	quickCommands   = schedule{warmUp: 2, rounds: 21}
	slowCommands    = schedule{warmUp: 1, rounds: 7}
)

// measure races tooldef against the fastest peer for each job.
func measure(ours tooldef, theirs *peers, in *inputs) []row {
	jsonServer := theirs.jsonServer
	rows := []row{duel("Start to first diagnostics", jsonServer.name, quickCommands,
		ours.server().firstDiagnostics(in.small), jsonServer.firstDiagnostics(in.small))}
	rows = append(rows, typing(ours.server(), jsonServer, in.small, smallKeystrokes)...)
	rows = append(rows, typing(ours.server(), jsonServer, in.large, largeKeystrokes)...)
	for _, source := range []*input{in.python, in.typeScript} {
		inSource, inJSON := ours.server().open(source), ours.server().open(in.large)
		rows = append(rows, duel("Keystroke, "+source.name, "tooldef on the JSON", largeKeystrokes, inSource.keystroke, inJSON.keystroke))
		inSource.close()
		inJSON.close()
	}

	check := func(in *input, s schedule, ours, peer command) row {
		return duel("`check`, "+in.name, peer.name, s, ours.on(in), peer.on(in))
	}
	rows = append(rows,
		check(in.small, quickCommands, ours.check(), theirs.sourcemeta),
		check(in.large, quickCommands, ours.check(), theirs.sourcemeta),
		check(in.many, slowCommands, ours.check(), theirs.biome))
	if in.repository != nil {
		rows = append(rows, check(in.repository, slowCommands, ours.check(), theirs.ruff))
	}
	return append(rows, duel("`check --mcp`, a small server", theirs.inspector.name, slowCommands,
		ours.checkServer(theirs.mcpServer).on(in.small), theirs.inspector.on(in.small)))
}

// typing measures keystrokes in two servers, and then their memory.
func typing(ours, theirs server, in *input, s schedule) []row {
	ourEditor, theirEditor := ours.open(in), theirs.open(in)
	defer ourEditor.close()
	defer theirEditor.close()
	keystroke := duel("Keystroke, "+in.name, theirs.name, s, ourEditor.keystroke, theirEditor.keystroke)
	return []row{keystroke, {"Server memory, " + in.name, theirs.name, ourEditor.memory(), theirEditor.memory()}}
}

func duel(measure, peer string, s schedule, ours, theirs trial) row {
	results := race(s, ours, theirs)
	return row{measure, peer, results[0], results[1]}
}
