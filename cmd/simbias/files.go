package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"simbias/core/counts"
	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/settings"
)

// The command never destroys a file. It refuses an output that is one of its own inputs, replaces
// only what it can tell is an earlier state of the same thing, and moves all else to a backup.

// maxLinks ends the walk along a loop of symbolic links.
const maxLinks = 40

// followLinks returns the name under which a write to the path lands, whether or not a file is there.
func followLinks(path string) string {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target // Join would cancel ".." against a folder that is a link
		}
		path = target
	}
	return path
}

func folderOf(path string) string {
	folder, _ := filepath.Split(followLinks(path))
	return cmp.Or(folder, ".")
}

// sameFile reports whether two paths name one regular file, or will once it is written.
func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if firstErr == nil || secondErr == nil {
		return firstErr == nil && secondErr == nil && first.Mode().IsRegular() && os.SameFile(first, second)
	}
	first, firstErr = os.Stat(folderOf(a))
	second, secondErr = os.Stat(folderOf(b))
	return firstErr == nil && secondErr == nil && os.SameFile(first, second) && filepath.Base(followLinks(a)) == filepath.Base(followLinks(b))
}

// outputs lists the files that the flags ask for.
func (o options) outputs() (files []settings.Pair) {
	for _, file := range []settings.Pair{{Key: "save", Value: o.save}, {Key: "csv", Value: o.csv}, {Key: "svg", Value: o.svg}, {Key: "counts", Value: o.counts}} {
		if file.Value != "" {
			files = append(files, file)
		}
	}
	return files
}

// checkOutputs refuses a file that cannot be written, or that the command reads or writes for another purpose.
func (o options) checkOutputs(values settings.Values) error {
	type use struct{ path, purpose string }
	var taken []use
	if key := experiment.DataPath.Name; values.Has(key) {
		for _, path := range append(experiment.FilesOf(values), values.Text(key)) {
			taken = append(taken, use{path, "the data that --data-path reads"})
		}
	}
	for _, file := range o.outputs() {
		folder, folderErr := os.Stat(folderOf(file.Value))
		self, selfErr := os.Stat(file.Value)
		if folderErr != nil || !folder.IsDir() || selfErr == nil && (self.IsDir() || file.Key == "save" && !self.Mode().IsRegular()) {
			return invalid.Errorf(file.Key, "%s cannot be written; use the name of a file in a folder that exists", invalid.Quote(file.Value))
		}
		if file.Key != "save" { // which may go on in the file that it came from
			for _, path := range o.files {
				taken = append(taken, use{path, "a saved run that this command reads"})
			}
		}
		for _, other := range taken {
			if other.path != "" && sameFile(file.Value, other.path) {
				return invalid.Errorf(file.Key, "%s is %s, and --%s would write over it; use another name", invalid.Quote(file.Value), other.purpose, file.Key)
			}
		}
		taken = append(taken, use{file.Value, "also the file of --" + file.Key})
	}
	return nil
}

// claimBackupName creates an empty file under the first free name of the form NAME.~1~, which
// GNU's tools use too. No pattern such as *.simbias picks it up.
func claimBackupName(path string) (string, error) {
	for number := 1; ; number++ {
		name := fmt.Sprintf("%s.~%d~", path, number)
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err == nil {
			return name, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
}

// backUp moves a file out of the way of an output, and says so.
func backUp(path string, t terminal) error {
	path = followLinks(path)
	table := holdsTable(path)
	backup, err := claimBackupName(path)
	if err == nil {
		if err = os.Rename(path, backup); err != nil {
			_ = os.Remove(backup) // the empty file that held the name
		}
	}
	if err != nil {
		return fmt.Errorf("%s is left as it is, because no backup of it could be made: %w", path, err)
	}
	t.say("%s was already there, and is kept as %s.", path, backup)
	if table {
		t.say("To read a table, give it to --data-path: %s", settings.Link{Experiment: "bound", Query: settings.Query{
			{Key: "data", Value: "file"}, {Key: experiment.DataPath.Name, Value: backup},
		}}.Command())
	}
	return nil
}

// head returns the start of a file, which is enough to hold the longest command line of an export.
func head(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 8*settings.MaxLinkLength)) // what cannot be read counts as unknown
	return start
}

// holdsTable decides only whether advice is given.
func holdsTable(path string) bool {
	start := head(path)
	if figure.Recognize(start) != figure.NotAnExport || counts.Recognize(bytes.NewReader(start)) || bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("<")) {
		return false
	}
	firstLine, _, _ := bytes.Cut(start, []byte("\n"))
	return bytes.ContainsAny(firstLine, ",;\t") || strings.EqualFold(filepath.Ext(path), ".csv") && !experiment.IsSavedRun(start)
}

// writeFigure replaces an earlier figure, unless that one is of a finished run and this one is not.
func writeFigure(path string, content []byte, t terminal) error {
	replaces := func(start []byte) bool { return figure.Recognize(content).Supersedes(figure.Recognize(start)) }
	return writeOutput(path, replaces, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}, t)
}

// writeOutput makes a backup of a file that is there, unless its start shows that the output replaces it.
func writeOutput(path string, replaces func(start []byte) bool, write func(io.Writer) error, t terminal) error {
	if there, err := os.Stat(path); err == nil {
		if stream := t.streamTo(there); stream != nil {
			return write(stream)
		}
		if there.Mode().IsRegular() && there.Size() > 0 && !replaces(head(path)) {
			if err := backUp(path, t); err != nil {
				return err
			}
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	if err != nil {
		return err
	}
	return cmp.Or(write(file), file.Close())
}

// streamTo returns the terminal's stream that already leads to the file, as with --csv /dev/stdout.
func (t terminal) streamTo(file fs.FileInfo) io.Writer {
	for _, stream := range []io.Writer{t.out, t.log} {
		if open, ok := stream.(*os.File); ok {
			if info, err := open.Stat(); err == nil && os.SameFile(info, file) {
				return stream
			}
		}
	}
	return nil
}
