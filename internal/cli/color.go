package cli

import (
	"io"
	"os"

	"github.com/spf13/pflag"

	"tooldef/internal/report"
)

// colorFlag is the value of --color.
type colorFlag string

func (f *colorFlag) define(flags *pflag.FlagSet) {
	*f = "auto"
	flags.Var(oneWordOf(f, "auto", "always", "never"), "color", "`WHEN` to use colour: auto, always or never")
}

func (f colorFlag) palette(out io.Writer) report.Palette {
	if f == "never" {
		return report.Palette{}
	}
	file, isFile := out.(*os.File)
	showsColor := isFile && enableColor(file)
	if f == "always" {
		return report.Palette{Enabled: true}
	}
	return report.Palette{Enabled: showsColor && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}
