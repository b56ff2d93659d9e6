package experiment

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"simbias/core/settings"
	"simbias/core/specimen"
)

const resultVersion = 1

// Limits on a result file.
const (
	MaxResultBytes    = 32 << 20
	maxResultSeries   = 500
	maxResultPoints   = 200_000
	maxResultWarnings = 100
)

// resultJSON writes the object that --json prints: the envelope, the run's own
// fields and its figures, with each field on a line.
func resultJSON(run Saved, view View) ([]byte, error) {
	stored := []storedFigure{}
	for _, f := range view.Figures {
		if f.Picture != nil {
			f.Caption = "A result file holds the numbers of this picture, and not its pixels. Run it again to see them."
		}
		if f.ID != specimen.ID { // which network is on show is no part of a result
			stored = append(stored, store(f))
		}
	}
	var lines []string
	for _, part := range []any{
		struct {
			Format     int            `json:"format"`
			Experiment string         `json:"experiment"`
			Settings   map[string]any `json:"settings"`
			Unfinished *Unfinished    `json:"unfinished,omitempty"`
			Warnings   []string       `json:"warnings,omitempty"`
		}{resultVersion, run.Spec.Name, run.Settings.Typed(), view.Unfinished, view.Warnings},
		run.Run.Result(),
		map[string]any{"figures": stored},
	} {
		fields, err := fieldLines(part)
		if err != nil {
			return nil, fmt.Errorf("the result cannot be written: %w", err)
		}
		lines = append(lines, fields...)
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n"), nil
}

func fieldLines(object any) ([]string, error) {
	text, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	var lines []string
	for decoder.More() {
		name, err := decoder.Token()
		var value json.RawMessage
		if err == nil {
			err = decoder.Decode(&value)
		}
		if err != nil {
			return nil, err
		}
		lines = append(lines, fmt.Sprintf("  %q: %s", name, value))
	}
	return lines, nil
}

// A ResultFile is what the page shows of a result that it did not compute.
type ResultFile struct {
	Link settings.Link
	// View has the file's Figures, Unfinished and Warnings.
	View
}

// ReadResult reads what --json printed.
func ReadResult(text []byte) (ResultFile, error) {
	if len(text) > MaxResultBytes {
		return ResultFile{}, fmt.Errorf("a result file may have at most %d MB", MaxResultBytes>>20)
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	// Each point or series takes a comma or a brace, so this bounds what decoding allocates.
	if bytes.Count(text, []byte("{")) > 5*maxResultPoints || bytes.Count(text, []byte(",")) > 20*maxResultPoints {
		return ResultFile{}, errTooManyPoints
	}
	var head struct {
		Format     json.RawMessage
		Experiment string
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return ResultFile{}, fmt.Errorf("this is not a simbias result, or it is cut short (%w)", err)
	}
	if head.Format == nil || head.Experiment == "" {
		return ResultFile{}, errors.New("this is not a simbias result: it lacks the fields format and experiment")
	}
	if err := checkVersion(string(head.Format), resultVersion); err != nil {
		return ResultFile{}, err
	}
	var body struct {
		Settings   map[string]any
		Unfinished *Unfinished
		Warnings   []string
		Figures    []storedFigure
	}
	if err := json.Unmarshal(text, &body); err != nil {
		return ResultFile{}, fmt.Errorf("the result is damaged (%w)", err)
	}
	file := ResultFile{Link: settings.Link{Experiment: head.Experiment}}
	file.Unfinished, file.Warnings = body.Unfinished, body.Warnings[:min(len(body.Warnings), maxResultWarnings)]
	for _, key := range slices.Sorted(maps.Keys(body.Settings)) {
		file.Link.Query = append(file.Link.Query, settings.Pair{Key: key, Value: settingText(body.Settings[key])})
	}
	room := budget{maxResultSeries, maxResultPoints}
	for _, stored := range body.Figures {
		f, err := stored.restore(&room)
		if err != nil {
			return ResultFile{}, err
		}
		file.Figures = append(file.Figures, f)
	}
	return file, nil
}

func settingText(value any) string {
	switch v := value.(type) {
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = settingText(item)
		}
		return strings.Join(items, ",")
	}
	return fmt.Sprint(value)
}
