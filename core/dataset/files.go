package dataset

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"simbias/core/invalid"
)

// Limits on the user's files, beside maxBytes.
const (
	maxRows    = 1_000_000
	maxColumns = 16_384
	maxFiles   = 64
	// maxValues limits the rows that are loaded: 200 MB, or 16,000 CIFAR-10 images.
	maxValues = 50_000_000
)

// A kind is what a file turns out to hold.
type kind int

const (
	textFile kind = iota
	idxFile
	tarFile
	batchFile
	otherFile
)

// An entry is one of the user's files.
type entry struct {
	name string
	kind kind
	// refusal says what an otherFile is.
	refusal string
}

func (e entry) isCIFAR() bool { return e.kind == tarFile || e.kind == batchFile }

// fileError blames a file, unless the error already names a key.
func fileError(name string, err error) error {
	var known *invalid.Error
	if err == nil || errors.As(err, &known) {
		return err
	}
	return invalid.Errorf("data-path", "%s: %v", invalid.Quote(baseName(name)), err)
}

func baseName(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

// loadFiles reads CIFAR-10 or the user's data. One data-path may hold both, for a run on both.
func loadFiles(files fs.FS, r Request) (*Data, error) {
	entries, err := list(files, r.Path)
	if err != nil {
		return nil, err
	}
	cifar := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !e.isCIFAR() })
	own := slices.DeleteFunc(entries, entry.isCIFAR)
	switch {
	case len(cifar) > 0 && (r.Name == CIFAR10 || len(own) == 0):
		return loadCIFAR(files, cifar, r)
	case r.Name == CIFAR10:
		return nil, fileError(own[0].name, errNotCIFAR)
	}
	for _, e := range own {
		if e.kind == otherFile {
			return nil, fileError(e.name, errors.New(e.refusal))
		}
	}
	var t *table
	switch {
	case !slices.ContainsFunc(own, func(e entry) bool { return e.kind != idxFile }):
		t, err = readIDX(files, own)
	case len(own) == 1:
		t, err = readCSV(files, own[0].name, r)
	default:
		err = invalid.Errorf("data-path", "%s names %d files; use one CSV file, or IDX images and labels", invalid.Quote(r.Path), len(own))
	}
	var d *Data
	if err == nil {
		d, err = t.load(r)
	}
	if err != nil && t != nil && t.reading != nil {
		d = &Data{Reading: t.reading}
	}
	return d, err
}

// list finds out what the named files hold, and which files of a folder are data. It returns at least one.
func list(files fs.FS, names string) (entries []entry, err error) {
	if files == nil {
		return nil, invalid.Errorf("data-path", "no files can be opened here")
	}
	for _, name := range splitNames(files, names) {
		found, err := examine(files, name, 2)
		if err != nil {
			return nil, err
		}
		if entries = append(entries, found...); len(entries) > maxFiles {
			return nil, invalid.Errorf("data-path", "%s has more than the limit of %d files", invalid.Quote(names), maxFiles)
		}
	}
	if len(entries) == 0 {
		return nil, invalid.Errorf("data-path", "%s holds no CSV, IDX or CIFAR-10 file", invalid.Quote(names))
	}
	return entries, nil
}

// splitNames splits at commas, unless the whole is the name of a file.
func splitNames(files fs.FS, names string) []string {
	file, err := files.Open(names)
	if err != nil {
		return splitList(names)
	}
	_ = file.Close()
	return []string{names}
}

func splitList(list string) (items []string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// examine returns the entry of a file, or those of the data files down to some depth in a folder.
func examine(files fs.FS, name string, depth int) (entries []entry, err error) {
	children, isFolder, err := readFolder(files, name)
	if err != nil {
		return nil, invalid.Errorf("data-path", "%s cannot be opened: %v", invalid.Quote(name), explain(err))
	}
	if !isFolder {
		e, err := sniff(files, name)
		return []entry{e}, fileError(name, err)
	}
	for _, child := range children {
		unpacked, isPacked := strings.CutSuffix(child, ".gz")
		if depth == 0 || child[0] == '.' || isPacked && slices.Contains(children, unpacked) {
			continue
		}
		found, err := examine(files, path.Join(name, child), depth-1)
		if err != nil {
			return nil, err
		}
		entries = append(entries, slices.DeleteFunc(found, isBystander)...)
	}
	return entries, nil
}

// isBystander reports whether a file in a folder is a read-me or the like.
func isBystander(e entry) bool {
	extension := strings.ToLower(path.Ext(strings.TrimSuffix(e.name, ".gz")))
	return e.kind == otherFile || e.kind == textFile && extension != ".csv" && extension != ".tsv"
}

func readFolder(files fs.FS, name string) (children []string, isFolder bool, err error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = file.Close() }()
	folder, ok := file.(fs.ReadDirFile)
	if !ok {
		return nil, false, nil
	}
	if info, err := file.Stat(); err != nil || !info.IsDir() {
		if err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
			err = errors.New("it is a pipe, and a file is read more than once; save it first")
		}
		return nil, false, err
	}
	found, err := folder.ReadDir(-1)
	if len(found) > maxFiles {
		return nil, true, fmt.Errorf("the folder has more than the limit of %d files", maxFiles)
	}
	for _, child := range found {
		children = append(children, child.Name())
	}
	slices.Sort(children)
	return children, true, err
}

// foreignFormats are files that people will try, by their first bytes.
var foreignFormats = []struct{ magic, refusal string }{
	{"PK\x03\x04", "this is a zip archive or a spreadsheet's own format; unpack it, or save the sheet as CSV"},
	{"\xd0\xcf\x11\xe0", "this is an Excel workbook; save the sheet as CSV"},
	{"\x93NUMPY", "this is a NumPy array; save it as CSV"},
	{"PAR1", "this is a Parquet file; save it as CSV"},
}

// sniff tells a file's kind by its start.
func sniff(files fs.FS, name string) (entry, error) {
	e := entry{name: name, kind: otherFile, refusal: "this is not a CSV, IDX or CIFAR-10 file"}
	err := withStream(files, name, func(r *bufio.Reader) error {
		start, err := r.Peek(2*recordSize + 1)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		for _, f := range foreignFormats {
			if bytes.HasPrefix(start, []byte(f.magic)) {
				e.refusal = f.refusal
				return nil
			}
		}
		switch {
		case len(start) == 0:
			e.refusal = "the file is empty"
		case len(start) > 262 && string(start[257:262]) == "ustar":
			e.kind = tarFile
		case isIDX(start):
			e.kind = idxFile
		case isBatch(start):
			e.kind = batchFile
		case isText(start):
			e.kind = textFile
		}
		return nil
	})
	return e, err
}
