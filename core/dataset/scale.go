package dataset

import (
	"errors"
	"math"
)

// Scales lists the ways to scale the features of the user's data. The first picks pixels or range.
var Scales = []string{"auto", "range", "standard", "pixels", "none"}

const (
	dividedBy255 = "divided by 255"
	// maxFeature keeps every value, and the sum of their squares, within a float32.
	maxFeature = 1e15
	// minPixels is the fewest columns that are taken for an image.
	minPixels = 64
)

// A summary is what scaling needs to know of a column. It is kept by Welford's method.
type summary struct {
	n, low, high, mean, squares float64
	fractions                   bool
	peakRow                     int // that with the value of the greatest size
}

func (s *summary) add(x float64, row int) {
	if math.Abs(x) > max(-s.low, s.high) {
		s.peakRow = row
	}
	if s.n == 0 {
		s.low, s.high = x, x
	}
	s.n, s.low, s.high = s.n+1, min(s.low, x), max(s.high, x)
	if step := x - s.mean; step != 0 {
		s.mean += step / s.n
		s.squares += float64(step * (x - s.mean)) // the conversion forbids a fused multiply-add
	}
	s.fractions = s.fractions || x != math.Trunc(x)
}

// A scaling makes a row from the features: (x - shift) / unit for each one that is kept.
type scaling struct {
	shape       Shape
	kept        []scaledColumn
	description string
}

type scaledColumn struct {
	index       int
	shift, unit float64
}

func (s scaling) apply(row []float32, features []float64) {
	for j, c := range s.kept {
		row[j] = float32((features[c.index] - c.shift) / c.unit)
	}
}

// looksLikePixels reports whether there are many columns, of whole numbers that fill much of 0 to 255.
func (t *table) looksLikePixels() bool {
	high := 0.0
	for _, c := range t.columns {
		if c.fractions || c.low < 0 || c.high > 255 {
			return false
		}
		high = max(high, c.high)
	}
	return high > 127 && len(t.columns) >= minPixels && !t.hasCategories
}

func (t *table) scaling(name string) (scaling, error) {
	if name == "" || name == "auto" {
		name = "range"
		if t.bytes || t.looksLikePixels() {
			name = "pixels"
		}
	}
	s := scaling{shape: t.shape, description: map[string]string{
		"range":    "each feature from its least value, 0, to its greatest, 1",
		"standard": "each feature to mean 0 and standard deviation 1",
		"pixels":   dividedBy255,
		"none":     "none",
	}[name]}
	if side := int(math.Sqrt(float64(t.shape.Size()))); name == "pixels" && !t.shape.IsImage() && side > 1 && side*side == t.shape.Size() {
		s.shape = Shape{side, side, 1}
		s.description += ", and taken as images of " + s.shape.String()
	}

	constant := 0
	for j, column := range t.columns {
		c := scaledColumn{index: j, unit: 1}
		switch name {
		case "range":
			c.shift, c.unit = column.low, column.high-column.low
		case "standard":
			c.shift, c.unit = column.mean, math.Sqrt(column.squares/column.n)
		case "pixels":
			c.unit = 255
		}
		if column.low == column.high || c.unit == 0 {
			constant++
		}
		// A column without spread cannot be scaled by it. An image needs its pixel all the same.
		if c.unit == 0 {
			if s.shape.IsImage() {
				c.unit = 1
			} else {
				continue
			}
		}
		s.kept = append(s.kept, c)
	}
	if constant == len(t.columns) {
		return s, errors.New("every feature is constant, so the rows cannot be told apart")
	}
	if len(s.kept) < len(t.columns) {
		s.shape = flat(len(s.kept))
		s.description += "; " + plural(constant, "constant column") + " left out"
	}
	return s, nil
}
