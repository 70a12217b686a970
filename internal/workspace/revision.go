package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"tooldef/internal/jsontree"
	"tooldef/internal/syntax"
)

// Revision is the files of a git repository as they once were. It reads git's objects raw, so no filter is run.
type Revision struct {
	// Root is the top folder of the work tree.
	Root  string
	name  string
	blobs []blob
}

// blob is one file of a revision.
type blob struct {
	path string // absolute
	// object names the content for git cat-file.
	object string
	size   int
	isLink bool
}

// OldFile is a tool file as a revision has it.
type OldFile struct {
	File
	Source string
}

// OpenRevision lists the files that the repository around a folder had at a revision, such as HEAD or origin/main.
func OpenRevision(ctx context.Context, dir, name string) (*Revision, error) {
	root, err := Git(ctx, dir, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	r := &Revision{Root: RealPath(filepath.Clean(strings.TrimSuffix(root, "\n"))), name: name}
	tree, err := Git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{tree}")
	if tree = strings.TrimSpace(tree); err != nil || strings.HasPrefix(tree, "^") {
		return nil, fmt.Errorf("git knows no revision %q. In a shallow clone, fetch it first", name)
	}
	listing, err := Git(ctx, dir, nil, "ls-tree", "-r", "-z", "--long", "--full-tree", tree)
	if err != nil {
		return nil, err
	}
	for entry := range strings.SplitSeq(listing, "\x00") {
		details, path, _ := strings.Cut(entry, "\t")
		var mode, kind string
		b := blob{path: filepath.Join(r.Root, path)}
		_, _ = fmt.Sscan(details, &mode, &kind, &b.object, &b.size) // a blob that a partial clone lacks has no size
		if b.isLink = mode == "120000"; b.isLink {
			b.object = tree + ":" + path // by its path, so that git follows it
		}
		if kind == "blob" {
			r.blobs = append(r.blobs, b)
		}
	}
	return r, nil
}

// SearchRevision returns the file that a revision has at a path or, if that was a folder, the tool files that a search
// of it would take under today's configs. It returns the files in also whatever they held.
func (c *Configs) SearchRevision(ctx context.Context, r *Revision, root string, also map[string]bool) (files []OldFile, err error) {
	var wanted []blob
	for _, b := range r.blobs {
		if !IsWithin(b.path, root) {
			continue
		}
		mayBeFound := !b.isLink && b.size <= maxFoundSize && syntax.IsSearched(b.path)
		if b.path == root || also[b.path] || mayBeFound || c.IsToolFile(b.path) {
			wanted = append(wanted, b)
		}
	}
	err = r.read(ctx, wanted, func(old OldFile) {
		if old.Role = c.roleInRevision(root, old, also[old.Path]); old.Role != Skipped {
			old.Source = strings.Clone(old.Source) // lets go of its batch
			files = append(files, old)
		}
	})
	return files, err
}

func (c *Configs) roleInRevision(root string, old OldFile, isWanted bool) Role {
	switch {
	case old.Path == root:
		return Claimed
	case isWanted, c.IsToolFile(old.Path):
		return c.RoleOf(root, old.Path)
	case syntax.MayHoldTool(old.Source) && c.RoleOf(root, old.Path) == Candidate && c.holdsTool(old.Path, old.Source):
		return Candidate
	}
	return Skipped
}

// read hands over the content of each blob. It asks git for as many at once as one file may be large.
func (r *Revision) read(ctx context.Context, blobs []blob, use func(OldFile)) error {
	var batch []blob
	size := 0
	for _, b := range blobs {
		if b.size > jsontree.MaxSize {
			use(OldFile{File: File{Path: b.path, Err: ErrTooLarge}})
			continue
		}
		batch, size = append(batch, b), size+b.size
		if size > jsontree.MaxSize {
			if err := r.readBatch(ctx, batch, use); err != nil {
				return err
			}
			batch, size = nil, 0
		}
	}
	return r.readBatch(ctx, batch, use)
}

func (r *Revision) readBatch(ctx context.Context, blobs []blob, use func(OldFile)) error {
	var request strings.Builder
	for _, b := range blobs {
		request.WriteString(b.object + "\n")
	}
	const headerFormat = "%(objecttype) %(objectsize)"
	output, err := Git(ctx, r.Root, strings.NewReader(request.String()), "cat-file", "--batch="+headerFormat, "--follow-symlinks")
	if err != nil {
		return err
	}
	for _, b := range blobs {
		header, rest, _ := strings.Cut(output, "\n")
		size, err := strconv.Atoi(strings.TrimPrefix(header, "blob "))
		if err != nil || size >= len(rest) {
			return fmt.Errorf("git cannot give the content of %s at %s: it answers %q", b.path, r.name, header)
		}
		use(OldFile{File: File{Path: b.path}, Source: rest[:size]})
		output = rest[size+len("\n"):]
	}
	return nil
}
