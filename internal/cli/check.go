package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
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
	if printsFixes := o.diff || (o.fix && slices.Contains(paths, stdinArgument)); printsFixes {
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
	if o.format == report.GitHub || o.format == report.SARIF {
		r.repository = findRepository(r.workingDir)
	}
	return r, nil
}

func (r *checkRun) checkFiles(paths []string) {
	inputs := r.inputs(paths)
	if r.fix {
		defer r.writer.watchSignals()()
	}
	// Little stays alive from one file to the next, so by default the collector would run every few dozen files.
	// A fix holds two analyses of a file at once, and cannot afford that.
	if !r.fix && !r.diff {
		defer debug.SetGCPercent(debug.SetGCPercent(250))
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

// finishReport ends the findings, and writes the notes, the summary and the verdicts.
func (r *checkRun) finishReport(reportTo io.Writer) {
	if err := r.reporter.Close(); err != nil {
		r.trouble("cannot write the report: %v", workspace.Cause(err))
	}
	totals := &r.reporter.Totals
	if worst := totals.Worst(); r.fails(worst) && worst < r.leastShown() {
		r.note("the run fails on findings that --min-severity hides. Add --fail-on error to let them pass")
	}
	for _, note := range r.notes {
		r.say("%s", note)
	}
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

// outcome is what became of one input.
type outcome struct {
	input
	// source is the text as it is now, and analysis its findings, if it got that far.
	source   string
	analysis *engine.Analysis
	fixed    int
	left     fix.Leftovers
	patch    []byte
	// isSpared marks a found file that would have been fixed if it had been named.
	isSpared bool
	// unfixed says why the fix loop left the text alone, and failure why the work on it stopped.
	unfixed, failure error
}

// examine reads, checks and fixes one input. It runs in parallel.
func (r *checkRun) examine(in input) (o outcome) {
	o.input = in
	defer func() { o.failure = cmp.Or(crash(recover()), o.failure) }()
	var err error
	if o.source, err = in.read(r.stdin); err != nil {
		o.failure = fmt.Errorf("cannot be read: %w", workspace.Cause(err))
		return o
	}
	if !in.isHeldBack {
		o.analysis = engine.Analyze(o.source, r.settings(in))
		if r.fix || r.diff {
			r.repair(&o)
		}
	}
	return o
}

func (r *checkRun) repair(o *outcome) {
	selection := o.analysis.OnSave()
	selection.Unsafe = r.unsafeFixes
	if o.isFound {
		o.isSpared = hasFixIfNamed(o.analysis, selection)
		return
	}
	fixed, err := o.analysis.Fix(selection)
	o.unfixed, o.left = err, fixed.Left
	if len(fixed.Edits) == 0 {
		return
	}
	if r.diff {
		o.fixed, o.patch = fixed.Count, report.Diff(r.nameInDiff(o.input), o.source, fixed.Edits, r.color.palette(r.stdout))
		return
	}
	if !o.isStdin {
		if err := r.writer.replace(o.path, o.source, fixed.After.Source()); err != nil {
			o.failure = fmt.Errorf("was not fixed: %w", workspace.Cause(err))
			return
		}
	}
	o.source, o.analysis, o.fixed = fixed.After.Source(), fixed.After, fixed.Count
}

// hasFixIfNamed reports whether the selection would mend a finding of a found file, were the file claimed.
func hasFixIfNamed(found *engine.Analysis, selection fix.Selection) bool {
	if len(found.Diagnostics) == 0 {
		return false
	}
	settings := found.Settings
	settings.Found = false
	return slices.ContainsFunc(engine.Analyze(found.Source(), settings).Diagnostics, func(d *diagnostics.Diagnostic) bool {
		_, hasFix := selection.FixFor(d)
		return hasFix
	})
}

// nameInDiff returns a name from the current folder where it can, since git apply takes no absolute path.
func (r *checkRun) nameInDiff(in input) string {
	if relative, err := filepath.Rel(r.workingDir, in.path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return in.name
}

// present writes one outcome. It runs in the order of the inputs.
func (r *checkRun) present(o outcome) {
	defer func() {
		if failure := cmp.Or(crash(recover()), o.failure); failure != nil {
			r.trouble("%s %v", o.name, failure)
		}
	}()
	if r.diff {
		r.emit(string(o.patch))
	} else if r.fix && o.isStdin {
		r.emit(o.source) // also when nothing was fixed, since an editor may put it in place of its buffer
	}
	if o.analysis != nil {
		r.addFindings(o)
		r.ignoreUse.add(r.configs.Nearest(filepath.Dir(o.path)), o.input, o.analysis)
	}
	if o.isSpared && r.spared == "" {
		r.spared = o.name
	}
	if o.unfixed != nil {
		r.note("%s was not fixed: %v", o.name, o.unfixed)
	}
}

func (r *checkRun) emit(result string) {
	if result != "" && r.print(result) != exitClean {
		r.hadTrouble = true
	}
}

func (r *checkRun) addFindings(o outcome) {
	totals := &r.reporter.Totals
	totals.Files++
	totals.Left.Add(o.left)
	for _, doc := range o.analysis.Documents {
		totals.Tools += len(doc.Tools)
	}
	if r.diff {
		totals.Previewed += o.fixed
		for _, d := range o.analysis.Diagnostics {
			totals.Count(d)
		}
		return
	}
	totals.Fixed += o.fixed
	file := r.reportedFile(o.name, o.analysis)
	if hasName := !o.isStdin || r.stdinName != ""; hasName {
		file.RepositoryPath = r.repository.path(o.path)
	}
	if o.unfixed == nil && o.failure == nil && !o.analysis.Document.Tree.Root().HasSyntaxError() {
		file.OnFix = new(o.analysis.OnSave())
	}
	r.reporter.Add(file)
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

// crash turns what recover returned into an error, so that a fault on one file does not stop the others.
func crash(cause any) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("met a fault in tooldef: %v. Please report this, with the file", cause)
}
