package server

import "tooldef/diagnostics"

// The findings that only the server makes. They cannot be turned off.
var (
	TooManyFindings = &diagnostics.Rule{
		Name:     "too-many-findings",
		Summary:  "A file has more findings than an editor is sent",
		Why:      "Thousands of findings slow an editor down, so it gets the gravest, and this one counts the rest. To see them all, run tooldef check.",
		Severity: diagnostics.Info,
	}
	UnreadableFile = &diagnostics.Rule{
		Name:     "unreadable-file",
		Summary:  "A tool file in the workspace cannot be read",
		Why:      "The file was not checked, so it may hold mistakes. The message gives the cause, such as a missing permission or a size over the limit.",
		Severity: diagnostics.Warning,
	}
)
