package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"tooldef/diagnostics"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/report"
	"tooldef/internal/workspace"
)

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
	if in.isHeldBack {
		return o
	}
	analysis := engine.Analyze(o.source, r.settings(in))
	if in.isFalseLead(analysis) {
		return o
	}
	o.analysis = analysis
	if r.fix || r.diff {
		r.repair(&o)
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
	canBeFixed := o.unfixed == nil && o.failure == nil && !o.analysis.HasSyntaxError()
	if canBeFixed {
		file.OnFix = new(o.analysis.OnSave())
	}
	r.reporter.Add(file)
}

// crash turns what recover returned into an error, so that a fault on one file does not stop the others.
func crash(cause any) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("met a fault in tooldef: %v. Please report this, with the file", cause)
}
