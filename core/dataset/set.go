package dataset

import (
	"fmt"
	"math"
	"slices"
)

// Shape is the layout of a row: an image with its channels last, or 1 × 1 × features.
type Shape struct{ Height, Width, Channels int }

// Size is the number of values in a row.
func (s Shape) Size() int { return s.Height * s.Width * s.Channels }

// IsImage reports whether the values are laid out in a plane.
func (s Shape) IsImage() bool { return s.Height > 1 && s.Width > 1 }

func (s Shape) String() string {
	switch {
	case !s.IsImage():
		return plural(s.Size(), "feature")
	case s.Channels == 1:
		return fmt.Sprintf("%d×%d pixels", s.Height, s.Width)
	}
	return fmt.Sprintf("%d×%d pixels in %d channels", s.Height, s.Width, s.Channels)
}

func flat(features int) Shape { return Shape{1, 1, features} }

// A Set is labelled rows. It is plain data, which a job can carry.
type Set struct {
	Shape Shape
	// X holds the rows one after another. Pixels are divided by 255.
	X []float32
	// Labels are 0 or 1.
	Labels []uint8
	// Class indexes Data.Classes.
	Class []int
	// Origin is the index of each row in its source, and Line its line in a CSV file, or 0.
	Origin, Line []int
	// HeldOut marks a test set, whose labels are corrupted by coins of their own.
	HeldOut bool
}

func newSet(shape Shape, rows int, heldOut bool) Set {
	return Set{
		Shape: shape, X: make([]float32, rows*shape.Size()), HeldOut: heldOut,
		Labels: make([]uint8, rows), Class: make([]int, rows), Origin: make([]int, rows), Line: make([]int, rows),
	}
}

// Len is the number of rows.
func (s Set) Len() int { return len(s.Labels) }

// Row returns the values of row i, not a copy.
func (s Set) Row(i int) []float32 { return s.X[i*s.Shape.Size() : (i+1)*s.Shape.Size()] }

// RowName is the number by which the user can find row i: its line, or else its index.
func (s Set) RowName(i int) string {
	if s.Line[i] > 0 {
		return fmt.Sprintf("row %d", s.Line[i])
	}
	return fmt.Sprintf("input %d", s.Origin[i])
}

// First returns the first n rows, which share the set's memory.
func (s Set) First(n int) Set {
	s.X, s.Labels, s.Class = s.X[:n*s.Shape.Size()], s.Labels[:n], s.Class[:n]
	s.Origin, s.Line = s.Origin[:n], s.Line[:n]
	return s
}

// Corrupted returns the set with each label replaced, with probability c, by a fair coin.
// A row's fate depends on the seed and its origin alone, so a label that is
// replaced at one c is replaced by the same coin at every larger c.
func (s Set) Corrupted(c float64, seed uint64) Set {
	purpose := corruptTrain
	if s.HeldOut {
		purpose = corruptTest
	}
	s.Labels = slices.Clone(s.Labels)
	for i, origin := range s.Origin {
		if coins := random(seed, purpose, origin); coins.Float64() < c {
			s.Labels[i] = uint8(coins.Uint64() >> 63)
		}
	}
	return s
}

// Pixels returns row i as bytes, for showing it: 0 and below is 0, 1 and above is 255.
func (s Set) Pixels(i int) []byte {
	pixels := make([]byte, s.Shape.Size())
	for j, x := range s.Row(i) {
		pixels[j] = byte(math.Round(255 * float64(max(0, min(1, x)))))
	}
	return pixels
}

// putImage makes row i an image of one of ten classes, of which the upper five have label 1.
func (s Set) putImage(i int, pixels []byte, class byte, origin int) {
	row := s.Row(i)
	for j, p := range pixels {
		row[j] = float32(p) / 255
	}
	s.Class[i], s.Origin[i], s.Labels[i] = int(class), origin, class/5
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return count(n) + " " + noun + "s"
}
