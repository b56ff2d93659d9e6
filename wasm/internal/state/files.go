package state

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/protocol"
)

// A File is one that the user has chosen.
type File struct {
	Name string
	protocol.Blob
}

// Opened is a result file on show.
type Opened struct{ Name, text string }

// OpenFiles tells by their first bytes whether files are a saved run, a result or data. It waits for their reading.
func (s *State) OpenFiles(files []File) {
	name := files[0].Name
	start, err := io.ReadAll(io.LimitReader(files[0].Open(), 64))
	switch {
	case err != nil:
		err = fmt.Errorf("%s: %w", name, err)
	case experiment.IsSavedRun(start) || strings.HasSuffix(name, ".simbias"):
		if len(files) > 1 {
			err = fmt.Errorf("open one saved run at a time; the command joins slices with: simbias merge %s", name)
			break
		}
		s.load(files[0], true)
	case bytes.HasPrefix(bytes.TrimLeft(start, "\ufeff \t\r\n"), []byte(`{`)) && !bytes.Contains(start, []byte{0}) || strings.HasSuffix(name, ".json"):
		if err = s.openResult(files[0]); err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	case bytes.HasPrefix(start, []byte("series,")) && strings.HasPrefix(name, "simbias-"):
		err = fmt.Errorf("%s holds a figure's points, for a spreadsheet; to see the figure here again, export and open the JSON", name)
	default:
		s.useData(files)
	}
	s.Complain(err)
}

// load has the coordinator read a saved run, and moves the page to it.
func (s *State) load(file File, paused bool) {
	s.Run.Ask(protocol.Request{Op: protocol.Load, Name: file.Name, Files: s.allFiles()}, file.Blob, func(reply protocol.Reply, _ protocol.Blob, err error) {
		if s.Complain(err); err != nil {
			return
		}
		link, _ := settings.ParseLink(reply.Text) // the coordinator has accepted it
		setup, _ := Prepare(link)
		if setup.Files = s.filesOf(setup, nil); setup.sameRun(s.Setup) {
			setup = s.Setup // with the user's figure and shorter link
		}
		s.Inspector.Close()
		s.assume(setup)
		s.Run.open(protocol.Open, paused)
		s.record(true)
	})
}

func (s *State) openResult(file File) error {
	text, err := io.ReadAll(io.LimitReader(file.Open(), experiment.MaxResultBytes+1))
	if err != nil {
		return err
	}
	result, err := experiment.ReadResult(text)
	if err != nil {
		return err
	}
	// The command runs settings that a tab refuses, and their results can still be shown.
	setup, err := Prepare(result.Link)
	if !setup.resolved() {
		return err
	}
	if err != nil {
		usual, _ := Prepare(FrontDoor(setup.Spec))
		setup.Blank = usual.Blank
	}
	s.Run.Ask(protocol.Request{Op: protocol.Leave}, nil, nil)
	s.assume(setup)
	s.Inspector.Close()
	s.Run.epoch++
	s.Run.Opened = &Opened{file.Name, string(bytes.TrimPrefix(text, []byte("\ufeff")))}
	s.Run.Update = protocol.Update{State: experiment.Done, View: result.View}
	s.record(true)
	return nil
}

// useData runs the experiment on screen on the user's files, or else the one that takes any.
func (s *State) useData(files []File) {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = s.apartFromPins(strings.ReplaceAll(strings.TrimSpace(file.Name), ",", "_"))
		s.files = append(s.files, File{names[i], file.Blob})
		s.Run.Ask(protocol.Request{Op: protocol.Offer, Name: names[i]}, file.Blob, nil)
	}
	// A setting that stands refused must not keep the files out.
	other, _ := Prepare(FrontDoor(catalog.ForData))
	tried := false
	for _, base := range append(s.readersOf(files[0]), other) {
		if link, ok := base.withFiles(names); ok && (!tried || base.Link.String() != other.Link.String()) {
			if tried = true; s.visit(s.withoutIdle(link), nil, false) {
				return
			}
		}
	}
	s.Problem.Text = fmt.Sprintf("%s has not been read, so the run below is not of it: %s", invalid.Quote(strings.Join(names, ", ")), s.Problem.Text)
	s.Changed(true)
}

// apartFromPins numbers a name under which a pinned run has its file, so that the pin keeps that file.
func (s *State) apartFromPins(name string) string {
	key, _ := s.Setup.Values.Find(settings.FileControl)
	stem, endings, dotted := strings.Cut(name, ".")
	for n := 2; key.Also != nil && slices.Contains(key.Also(s.Setup.Values), name) && slices.ContainsFunc(s.files, func(f File) bool { return f.Name == name }); n++ {
		if name = fmt.Sprintf("%s (%d)", stem, n); dotted {
			name += "." + endings
		}
	}
	return name
}

// readersOf lists the setups that get a file before the one that takes any data: those of an experiment
// that knows it for its own, or else those on screen, unless they take only their own.
func (s *State) readersOf(file File) []Setup {
	for _, spec := range catalog.All {
		usual, _ := Prepare(settings.Link{Experiment: spec.Name})
		if key, _ := usual.Values.Find(settings.FileControl); key.Recognize == nil || !key.Recognize(file.Open()) {
			continue
		}
		if spec == s.Setup.Spec {
			return []Setup{s.Draft, s.Setup, usual}
		}
		return []Setup{usual}
	}
	if key, _ := s.Draft.Values.Find(settings.FileControl); key.Recognize != nil && !key.Matters(s.Draft.Values) {
		return nil
	}
	return []Setup{s.Draft, s.Setup}
}

// filesOf numbers the files that a setup names. Of several with one name it takes the preferred, or else the last chosen.
func (s *State) filesOf(setup Setup, preferred []int) (numbers []int) {
	for _, name := range experiment.FilesOf(setup.Values) {
		for _, n := range slices.Backward(append(s.allFiles(), preferred...)) {
			if n < len(s.files) && s.files[n].Name == name { // an entry may be from before a reload
				numbers = append(numbers, n)
				break
			}
		}
	}
	return numbers
}

func (s *State) allFiles() (numbers []int) {
	for n := range s.files {
		numbers = append(numbers, n)
	}
	return numbers
}

// withFiles returns the link in which the experiment reads files of these names, if it can.
func (s Setup) withFiles(names []string) (settings.Link, bool) {
	key, known := s.Values.Find(settings.FileControl)
	if key.Choose == nil {
		return s.Link, false
	}
	changes, ok := key.Choose(s.Values, names)
	link := s.Link.WithAll(changes).With(key.Name, strings.Join(names, ","))
	if known != "" && known != link.Query.Get(key.Name) {
		link = link.Without(key.Clears...)
	}
	return link, ok
}
