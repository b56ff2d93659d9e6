package figure

import (
	"math"
	"slices"
)

// A Pose is a figure as it stands at one moment of an animation.
type Pose struct {
	Figure Figure
	Window Window
}

// Still returns the figure at rest.
func Still(f Figure) Pose { return Pose{f, f.Fit()} }

// Toward returns the pose a share t of the way to the target. Curves bend and
// stretch into their new shape; scattered points are simply where the target has them.
func (p Pose) Toward(target Pose, t float64) Pose {
	from, to := p.Figure, target.Figure
	if t >= 1 || !p.sameAxes(target) {
		return target
	}
	to.Series = slices.Clone(to.Series)
	for i, s := range to.Series {
		if old := from.twin(i, s); old != nil {
			to.Series[i].Points = to.blend(old, s.Points, t)
		}
	}
	return Pose{to, Window{p.Window.X.toward(target.Window.X, t), p.Window.Y.toward(target.Window.Y, t)}}
}

// Travel is about how far anything moves on the way to the target, as a share of the plot.
func (p Pose) Travel(target Pose) float64 {
	if !p.sameAxes(target) {
		return 0
	}
	start, w := p.Toward(target, 0), target.Window
	width, height := w.X.To-w.X.From, w.Y.To-w.Y.From
	travel := max(
		math.Abs(p.Window.X.From-w.X.From)/width, math.Abs(p.Window.X.To-w.X.To)/width,
		math.Abs(p.Window.Y.From-w.Y.From)/height, math.Abs(p.Window.Y.To-w.Y.To)/height)
	y := target.Figure.Y
	for i, s := range target.Figure.Series {
		for j, point := range s.Points {
			if moved := math.Abs(y.position(point.Y)-y.position(start.Figure.Series[i].Points[j].Y)) / height; moved > travel {
				travel = moved
			}
		}
	}
	return travel
}

func (p Pose) sameAxes(other Pose) bool {
	a, b := p.Figure, other.Figure
	return b.Picture == nil && a.ID == b.ID && a.X.Label == b.X.Label && a.Y.Label == b.Y.Label && a.X.Log == b.X.Log && a.Y.Log == b.Y.Log
}

// twin returns the points that series i had before, if it was and is a curve.
func (f *Figure) twin(i int, s Series) []Point {
	if i >= len(f.Series) || s.Guide || s.Mark == Spotlight || s.Mark == Cells || s.Mark == Crosses {
		return nil
	}
	if old := f.Series[i]; old.Mark == s.Mark && old.Color == s.Color && f.isCurve(old.Points) && f.isCurve(s.Points) {
		return old.Points
	}
	return nil
}

func (f *Figure) isCurve(points []Point) bool {
	for i, p := range points {
		if i > 0 && p.X <= points[i-1].X || !finite(f.X.position(p.X)) || !finite(f.Y.position(p.Y)) {
			return false
		}
	}
	return len(points) > 0
}

// blend moves each new point from where the old curve passes its X. New points past the old end grow out of that end.
func (f *Figure) blend(old, points []Point, t float64) []Point {
	points = slices.Clone(points)
	j := 0
	for i := range points {
		p := &points[i]
		for j < len(old)-1 && old[j].X < p.X {
			j++
		}
		y := old[j].Y
		switch {
		case p.X > old[j].X:
			p.X = f.X.mix(old[j].X, p.X, t)
		case j > 0:
			left, right := f.X.position(old[j-1].X), f.X.position(old[j].X)
			y = f.Y.mix(old[j-1].Y, y, (f.X.position(p.X)-left)/(right-left))
		}
		p.Y = f.Y.mix(y, p.Y, t)
	}
	return points
}

func (a Axis) mix(from, to, t float64) float64 {
	if a.Log {
		return from * math.Pow(to/from, t)
	}
	return from + (to-from)*t
}

func (r Range) toward(target Range, t float64) Range {
	return Range{r.From + (target.From-r.From)*t, r.To + (target.To-r.To)*t}
}
