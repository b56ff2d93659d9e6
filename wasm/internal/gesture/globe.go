package gesture

import (
	"math"
	"strconv"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/sphere"
)

// Globe turns and zooms a globe, and picks places on it.
type Globe struct {
	Host
	// face is the disc that is being dragged.
	face int
	// aiming says that the keyboard is in use, and so the middle is marked.
	aiming bool
}

func under(on figure.Panel, at figure.XY) (face int, p sphere.Point, ok bool) {
	for i, f := range on.Figure.Picture.Globe.Faces(on.Style) {
		if p, inside := f.Under(at); inside {
			return i, p, true
		}
	}
	return 0, p, false
}

func (g *Globe) text(p sphere.Point) string { return p.Text(g.Values().Float(experiment.ZoomKey)) }

// Hover inspects the place under the pointer.
func (g *Globe) Hover(on figure.Panel, at figure.XY) {
	if _, p, ok := under(on, at); ok {
		g.Preview(g.text(p))
	} else {
		g.Leave()
	}
}

// Leave ends that.
func (g *Globe) Leave() {
	g.aiming = false
	g.Preview("")
}

// Press takes hold of a disc.
func (g *Globe) Press(on figure.Panel, at figure.XY, _ bool) (ok bool) {
	g.face, _, ok = under(on, at)
	return ok
}

// Drag keeps the middle of the disc moving with the pointer.
func (g *Globe) Drag(on figure.Panel, from, to figure.XY) {
	f := on.Figure.Picture.Globe.Faces(on.Style)[g.face]
	right, up := (from.X-to.X)/f.Radius/f.Zoom, (to.Y-from.Y)/f.Radius/f.Zoom
	if g.face == 1 && f.Zoom == 1 {
		up = -up // the far side
	}
	g.turn(right, up)
}

// turn moves the centre by distances in radii of a hemisphere's disc.
func (g *Globe) turn(right, up float64) {
	const degrees = math.Sqrt2 * 180 / math.Pi
	centre, _ := experiment.Camera(g.Values())
	longitude, latitude := centre.Degrees()
	longitude += degrees * right / max(0.1, math.Cos(latitude*math.Pi/180))
	g.Hold(experiment.TurnKey, g.text(sphere.At(longitude, max(-89.9, min(89.9, latitude+degrees*up)))))
}

// Release picks the place that was tapped.
func (g *Globe) Release(on figure.Panel, at figure.XY, tap bool) {
	if _, p, ok := under(on, at); ok && tap {
		g.Hold(experiment.NetworkKey, g.text(p))
	}
}

// ZoomBy holds a zoom that is so many times the present one.
func (g *Globe) ZoomBy(factor float64) {
	zoom := max(1, min(experiment.MaxZoom, factor*g.Values().Float(experiment.ZoomKey)))
	if factor < 1 && zoom < 1.01 {
		zoom = 1
	}
	g.Hold(experiment.ZoomKey, strconv.FormatFloat(zoom, 'g', 4, 64))
}

// ZoomAt is ZoomBy for a wheel. It aims the lens at the place under the pointer, and reports whether there is one and the zoom can change.
func (g *Globe) ZoomAt(on figure.Panel, at figure.XY, factor float64) bool {
	face, p, ok := under(on, at)
	centre, zoom := experiment.Camera(g.Values())
	if !ok || factor < 1 && zoom == 1 {
		return false
	}
	if lens := sphere.Around(centre, 1); zoom == 1 {
		g.Hold(experiment.TurnKey, g.text(p))
	} else if u, v, _ := lens.Find(p); face == 1 {
		g.turn(u*(1-1/factor), v*(1-1/factor))
	}
	g.ZoomBy(factor)
	return true
}

// Step zooms for a button or a key. From the whole globe it first turns to the chosen place, or else to the busiest coast.
func (g *Globe) Step(globe *figure.Globe, factor float64) {
	if _, zoom := experiment.Camera(g.Values()); zoom == 1 && factor > 1 && !g.aiming {
		aim := globe.Busiest()
		if globe.Place != nil {
			aim = *globe.Place
		}
		g.Hold(experiment.TurnKey, g.text(aim))
	}
	g.ZoomBy(factor)
	g.Keep()
}

// Key turns, zooms, or picks the middle.
func (g *Globe) Key(on figure.Panel, key string) bool {
	step, turns := arrows[key]
	switch zoom := g.Values().Float(experiment.ZoomKey); {
	case turns:
		g.aiming = true
		g.turn(0.1*step.X/zoom, 0.1*step.Y/zoom)
		g.Keep()
		g.Preview(g.Values().Text(experiment.TurnKey))
	case key == "+" || key == "=" || key == "Shift++":
		g.Step(on.Figure.Picture.Globe, 2)
	case key == "-":
		g.Step(on.Figure.Picture.Globe, 0.5)
	case key == "Enter":
		g.Set(experiment.NetworkKey, g.Values().Text(experiment.TurnKey))
	default:
		return false
	}
	return true
}

// Mark shows where Enter would pick.
func (g *Globe) Mark(p *figure.Picture) { p.Globe.Aiming = g.aiming }

// Help is part of Gestures.
func (g *Globe) Help() string {
	return "Arrow keys turn the globe, plus and minus zoom, and Enter picks the place in the middle."
}
