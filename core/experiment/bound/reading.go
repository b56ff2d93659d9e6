package bound

import (
	"cmp"
	"strconv"

	"simbias/core/dataset"
	"simbias/core/experiment/reading"
	"simbias/core/settings"
)

// A readingResult records what was read of a table. Columns go by their headings, or else by numbers from 1.
type readingResult struct {
	File     string   `json:"file"`
	Rows     int      `json:"rows"`
	Label    string   `json:"label"`
	Features []string `json:"features"`
	Warnings []string `json:"warnings"`
}

func columnName(r *dataset.Reading, j int) string {
	return cmp.Or(r.Columns[j].Heading, strconv.Itoa(j+1))
}

func resultOfReading(r *dataset.Reading, v settings.Values) readingResult {
	out := readingResult{File: r.File, Rows: r.Rows - len(r.GapLines), Warnings: reading.Warnings(r, v)}
	for j, c := range r.Columns {
		if c.IsLabel {
			out.Label = columnName(r, j)
		} else if c.IsFeature {
			out.Features = append(out.Features, columnName(r, j))
		}
	}
	return out
}
