package cli

import (
	"cmp"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/parallel"
	"tooldef/internal/report"
	"tooldef/internal/syntax"
	"tooldef/internal/workspace"
)

// checkRun is one run of check.
type checkRun struct {
	*checkOptions
	console
	*finder
	reporter   *report.Reporter
	repository repository
	writer     fileWriter
	ignoreUse  ignoreUse
	// spared names the first found file that a run with fixes left alone.
	spared string
}

func (o *checkOptions) run(c console, paths []string) int {
	if len(paths) == 0 && !o.isLive() {
		paths = o.defaultPaths()
	}
	if err := cmp.Or(o.liveConflict(paths), o.conflict(paths)); err != nil {
		return c.fail("%v", err)
	}
	if o.addIgnores {
		if code := o.writeIgnores(c, paths); code != exitClean {
			return code
		}
	}
	r, err := newCheckRun(o, c)
	if err != nil {
		return c.fail("%v", err)
	}
	reportTo := c.stdout
	printsFixedText := o.fix && slices.Contains(paths, stdinArgument)
	if printsFixedText || o.diff {
		reportTo = c.stderr
	}
	r.reporter = report.New(reportTo, o.reportOptions(reportTo))
	if !o.isLive() {
		r.checkFiles(paths)
	} else if err := r.checkServers(paths); err != nil {
		return c.fail("%v", err)
	}
	r.finishReport(reportTo)
	return r.exitCode()
}

func newCheckRun(o *checkOptions, c console) (*checkRun, error) {
	f, err := newFinder(o.inputOptions, o.configLayer())
	if err != nil {
		return nil, err
	}
	r := &checkRun{checkOptions: o, console: c, finder: f, ignoreUse: ignoreUse{}}
	r.reportConfig = func(file *workspace.ConfigFile) { r.reportInConfig(file, file.Problems) }
	if o.annotatesRepository() {
		r.repository = findRepository(r.workingDir)
	}
	return r, nil
}

func (r *checkRun) checkFiles(paths []string) {
	inputs := r.inputs(paths)
	// Fixing a few files is spared: one may be large, and a fix holds two analyses of it at once.
	const manyFiles = 100
	if onlyChecks := !r.fix && !r.diff; onlyChecks || len(inputs) >= manyFiles {
		restoreCollector := collectLessOften()
		defer restoreCollector()
	}
	if r.fix {
		stopWatching := r.writer.watchSignals()
		defer stopWatching()
	}
	parallel.InOrder(inputs, r.examine, r.present)
	r.reportUnusedIgnores()
	isSource := func(in input) bool { return syntax.Of(in.path).IsSource() }
	if r.reporter.Totals.Tools == 0 && !r.hadTrouble && slices.ContainsFunc(inputs, isSource) {
		r.note("no literal in the code has both a name and a schema. %s", generatedToolsAdvice)
	}
	if r.spared != "" {
		r.note("a search fixes only *%s and included files. To fix %s, name it", config.Suffix, r.spared)
	}
}

// collectLessOften saves a quarter of the time of a run over many files. Little stays alive from one file
// to the next, so by default the garbage collector would run every few dozen.
func collectLessOften() (restore func()) {
	before := debug.SetGCPercent(250)
	return func() { debug.SetGCPercent(before) }
}

// finishReport ends the findings, and writes the notes, the summary and the verdicts.
func (r *checkRun) finishReport(reportTo io.Writer) {
	if err := r.reporter.Close(); err != nil {
		r.trouble("cannot write the report: %v", workspace.Cause(err))
	}
	totals := &r.reporter.Totals
	if worst := totals.Worst(); r.fails(worst) && worst < r.leastShown() {
		r.note("the run fails on findings that --min-severity hides. Add --fail-on error to let them pass")
	}
	r.sayAll(r.notes)
	switch {
	case totals.Files+totals.Servers == 0, r.format.IsDocument():
	case r.format == report.Full:
		fmt.Fprint(reportTo, totals.Summary(), r.reporter.Verdicts(r.hadTrouble))
	default: // every line of the report stays a finding
		fmt.Fprint(r.stderr, totals.Summary())
	}
}

func (r *checkRun) exitCode() int {
	switch {
	case r.hadTrouble:
		return exitTrouble
	case r.fails(r.reporter.Totals.Worst()):
		return exitFindings
	}
	return exitClean
}

func (r *checkRun) reportedFile(name string, analysis *engine.Analysis) report.File {
	file := report.File{Name: name, Source: analysis.Source(), Diagnostics: analysis.Diagnostics, Documents: analysis.Documents}
	if r.format == report.Full {
		file.Hidden = analysis.Hidden()
	}
	return file
}

func (r *checkRun) reportInConfig(file *workspace.ConfigFile, found []*diagnostics.Diagnostic) {
	r.reporter.Add(report.File{Name: r.relative(file.Path), RepositoryPath: r.repository.path(file.Path), Source: file.Source, Diagnostics: found})
}
