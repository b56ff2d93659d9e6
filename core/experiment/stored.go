package experiment

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"simbias/core/figure"
)

// A storedFigure is a figure as a result holds it, with its points in columns.
type storedFigure struct {
	figure.Figure
	Series []storedSeries `json:"series"`
	Inset  *storedFigure  `json:"inset,omitempty"`
}

type storedSeries struct {
	figure.Series
	X        []float64 `json:"x"`
	Y        []float64 `json:"y"`
	Low      []float64 `json:"low,omitempty"`
	High     []float64 `json:"high,omitempty"`
	Value    []float64 `json:"value,omitempty"`
	Label    []string  `json:"label,omitempty"`
	Function []string  `json:"function,omitempty"`
}

// maxAnnotated is the size of the largest series whose labels and truth tables are stored.
const maxAnnotated = 100

func store(f figure.Figure) storedFigure {
	stored := storedFigure{Figure: f, Series: []storedSeries{}}
	for _, axis := range []*figure.Axis{&stored.X, &stored.Y} {
		axis.Min, axis.Max = rounded(axis.Min), rounded(axis.Max)
	}
	if f.Inset != nil {
		stored.Inset = new(store(*f.Inset))
	}
	for _, s := range f.Series {
		points := slices.DeleteFunc(slices.Clone(s.Points), func(p figure.Point) bool {
			sum := p.X + p.Y + p.Low + p.High + p.Value
			return math.IsNaN(sum) || math.IsInf(sum, 0)
		})
		columns := storedSeries{
			Series: s,
			X:      column(points, func(p figure.Point) float64 { return rounded(p.X) }),
			Y:      column(points, func(p figure.Point) float64 { return rounded(p.Y) }),
			Low:    unlessZero(column(points, func(p figure.Point) float64 { return rounded(p.Low) })),
			High:   unlessZero(column(points, func(p figure.Point) float64 { return rounded(p.High) })),
			Value:  unlessZero(column(points, func(p figure.Point) float64 { return rounded(p.Value) })),
		}
		if len(points) <= maxAnnotated || s.Mark == figure.Crosses {
			columns.Label = unlessZero(column(points, func(p figure.Point) string { return p.Label }))
			columns.Function = unlessZero(column(points, func(p figure.Point) string { return p.Function }))
		}
		stored.Series = append(stored.Series, columns)
	}
	return stored
}

// rounded keeps seven digits: more than a plot shows, and few enough that the maths libraries of all platforms agree.
func rounded(x float64) float64 {
	if x == math.Trunc(x) {
		return x
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 6, 64), 64)
	return x
}

func column[T any](points []figure.Point, get func(figure.Point) T) []T {
	values := make([]T, len(points))
	for i, p := range points {
		values[i] = get(p)
	}
	return values
}

func unlessZero[T comparable](values []T) []T {
	var zero T
	if slices.ContainsFunc(values, func(v T) bool { return v != zero }) {
		return values
	}
	return nil
}

// A budget is what a file may still hold. A figure counts as a series, and its series and names as points.
type budget struct{ series, points int }

var errTooManyPoints = fmt.Errorf("a result may hold at most %d series and %d points", maxResultSeries, maxResultPoints)

func (s storedFigure) restore(room *budget) (figure.Figure, error) {
	f := s.Figure
	room.series--
	if max(len(s.Series), len(f.X.Names), len(f.Y.Names)) > maxResultSeries {
		return f, errTooManyPoints
	}
	room.points -= len(s.Series) + len(f.X.Names) + len(f.Y.Names)
	for _, columns := range s.Series {
		room.points -= len(columns.X)
	}
	if room.series < 0 || room.points < 0 {
		return f, errTooManyPoints
	}
	for _, columns := range s.Series {
		if len(columns.Y) != len(columns.X) {
			return f, errors.New("the result is damaged: a series has columns of different lengths")
		}
		series := columns.Series
		for i := range columns.X {
			series.Points = append(series.Points, figure.Point{
				X: columns.X[i], Y: columns.Y[i], Low: item(columns.Low, i), High: item(columns.High, i), Value: item(columns.Value, i),
				Label: item(columns.Label, i), Function: item(columns.Function, i),
			})
		}
		f.Series = append(f.Series, series)
	}
	if s.Inset != nil {
		inset, err := s.Inset.restore(room)
		f.Inset = &inset
		return f, err
	}
	return f, nil
}

func item[T any](column []T, i int) (value T) {
	if i < len(column) {
		value = column[i]
	}
	return value
}
