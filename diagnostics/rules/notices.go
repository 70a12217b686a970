package rules

import "tooldef/diagnostics"

// The notices: findings about the run, not about the tools.
var (
	InvalidConfig = &diagnostics.Rule{
		Name:    "invalid-config",
		Summary: "tooldef.json has a mistake",
		Why: "A setting that is misspelt would silently do nothing. The command line checks no file under a faulty " +
			"config, and the editor goes on with the settings that are sound.",
		Severity: diagnostics.Error,
	}
	TooManyFindings = &diagnostics.Rule{
		Name:    "too-many-findings",
		Summary: "A file has more findings than an editor is sent",
		Why: "Thousands of findings slow an editor down, so it gets the gravest, and this one counts the rest. To see " +
			"them all, run tooldef check.",
		Severity: diagnostics.Info,
	}
	UnusedIgnore = &diagnostics.Rule{
		Name:    "unused-ignore",
		Summary: "An ignore entry in tooldef.json matches no finding",
		Why: "The finding was mended, or a name in the entry is wrong. Left in place, the entry would hide the next " +
			"such mistake. tooldef check reports it only after checking all the files that the entry is for.",
		Severity: diagnostics.Info,
	}
	UnreadableFile = &diagnostics.Rule{
		Name:    "unreadable-file",
		Summary: "A tool file in the workspace cannot be read",
		Why: "The file was not checked, so it may hold mistakes. The message gives the cause, such as a missing " +
			"permission or a size over the limit.",
		Severity: diagnostics.Warning,
	}
)

func init() {
	register(diagnostics.InternalError)
	register(InvalidConfig)
	register(TooManyFindings)
	register(UnreadableFile)
	register(UnusedIgnore)
}
