package experiment

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"simbias/core/invalid"
	"simbias/core/settings"
)

// A saved run is a line with savedMagic and the version, a line with the link, and what the run's Save wrote.
const (
	savedMagic   = "simbias-run "
	savedVersion = 1
)

// IsSavedRun reports whether a file that starts with these bytes is a saved run.
func IsSavedRun(start []byte) bool { return strings.HasPrefix(string(start), savedMagic) }

// Write saves the run.
func (s Saved) Write(w io.Writer) error {
	saver, ok := s.Run.(Saver)
	if !ok || !Can[Saver](s.Run) {
		return fmt.Errorf("a run of %s cannot be saved; export its result instead", s.Spec.Name)
	}
	link := settings.Link{Experiment: s.Spec.Name, Query: s.Settings.Query()}
	buffered := bufio.NewWriterSize(w, 1<<20)
	if _, err := fmt.Fprintf(buffered, "%s%d\n%s\n", savedMagic, savedVersion, link); err != nil {
		return err
	}
	if err := saver.Save(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// ReadSaved reads a run that Write saved. Its errors start with the name of the file.
func ReadSaved(name string, r io.Reader, find func(experiment string) (*Spec, error), env Env) (Saved, error) {
	saved, err := readSaved(bufio.NewReaderSize(r, 2*settings.MaxLinkLength), find, env)
	if err != nil {
		// Not wrapped: a bad setting in a file is a bad file, not a bad flag.
		return Saved{}, errors.New(name + ": " + err.Error())
	}
	saved.Name = name
	return saved, nil
}

func readSaved(r *bufio.Reader, find func(string) (*Spec, error), env Env) (s Saved, err error) {
	first, err := r.ReadSlice('\n')
	if !IsSavedRun(first) {
		return s, errors.New("this is not a saved simbias run")
	}
	cutShort := errors.New("the saved run is cut short")
	if err != nil {
		return s, cutShort
	}
	if err := checkVersion(strings.TrimSpace(string(first[len(savedMagic):])), savedVersion); err != nil {
		return s, err
	}
	second, err := r.ReadSlice('\n')
	if err != nil {
		return s, cutShort
	}
	if s, err = Open(strings.TrimSpace(string(second)), find, env); err != nil {
		return s, err
	}
	saver, ok := s.Run.(Saver)
	if !ok || !Can[Saver](s.Run) {
		return s, fmt.Errorf("runs of %s are never saved", s.Spec.Name)
	}
	return s, saver.Load(r)
}

func checkVersion(text string, newest int) error {
	version, err := strconv.Atoi(text)
	switch {
	case err != nil || version < 1:
		return fmt.Errorf("the format version %s is not a version", invalid.Quote(text))
	case version > newest:
		return fmt.Errorf("the file has format %d, from a newer simbias; this one reads up to format %d, so please update it", version, newest)
	}
	return nil
}
