package gesture

import (
	"fmt"
	"slices"
	"strings"

	"simbias/core/experiment"
	"simbias/core/figure"
)

// Plane adds, moves and removes points, and opens small pictures.
type Plane struct {
	Host
	// Label is the colour of new points, unless a tap is to erase one.
	Label, Erasing bool
	// Tick is figure.Plane's.
	Tick int

	// undo has the values that the key had before each change.
	undo []string
	// chosen is the point under the pointer, and focus the tile that the keyboard is on. Either may be -1.
	chosen, focus int
	dragged       bool
	cursor        *figure.XY
}

func floor(on figure.Panel) figure.Floor { return on.Figure.Picture.Plane.Floor(on.Style) }

// Hover shows the cost of the point under the pointer.
func (p *Plane) Hover(on figure.Panel, at figure.XY) { p.chosen = floor(on).DotAt(at, 12) }

// Leave ends that.
func (p *Plane) Leave() { p.chosen, p.cursor, p.focus = -1, nil, -1 }

// Press takes hold of a point.
func (p *Plane) Press(on figure.Panel, at figure.XY, finger bool) bool {
	reach := 10.0
	if finger {
		reach = 18
	}
	p.chosen, p.dragged, p.cursor, p.focus = floor(on).DotAt(at, reach), false, nil, -1
	return p.chosen >= 0
}

func (p *Plane) hold(dots []figure.Dot) { p.Hold(experiment.Points.Name, experiment.WritePoints(dots)) }

func (p *Plane) remember() { p.undo = append(p.undo, p.Values().Text(experiment.Points.Name)) }

func (p *Plane) change(dots []figure.Dot) {
	p.remember()
	p.Set(experiment.Points.Name, experiment.WritePoints(dots))
}

func moved(dots []figure.Dot, i int, x, y float64) []figure.Dot {
	dots = slices.Clone(dots)
	dots[i].X, dots[i].Y = experiment.Snap(x), experiment.Snap(y)
	return dots
}

// Drag moves the point.
func (p *Plane) Drag(on figure.Panel, _, to figure.XY) {
	f := floor(on)
	if p.chosen < 0 || p.chosen >= len(f.Dots) {
		return
	}
	if !p.dragged {
		p.remember()
	}
	x, y, _ := f.Under(to)
	p.dragged = true
	p.hold(moved(f.Dots, p.chosen, x, y))
}

// Release adds, recolours or erases a point where there was a tap, or opens the small picture there.
func (p *Plane) Release(on figure.Panel, at figure.XY, tap bool) {
	f := floor(on)
	x, y, inside := f.Under(at)
	tile, onTile := f.TileAt(at)
	switch {
	case !tap:
	case p.chosen >= 0 && p.Erasing:
		p.Remove(on, at)
	case p.chosen >= 0 && p.chosen < len(f.Dots) && f.Dots[p.chosen].Label != p.Label:
		dots := slices.Clone(f.Dots)
		dots[p.chosen].Label = p.Label
		p.change(dots)
	case p.chosen >= 0 || inside && p.Erasing:
	case inside:
		p.add(f, x, y)
	case onTile:
		p.open(tile)
	}
}

func (p *Plane) add(f figure.Floor, x, y float64) {
	if len(f.Dots) >= experiment.MaxPoints {
		p.Say(fmt.Sprintf("The plane takes at most %d points.", experiment.MaxPoints))
		return
	}
	p.chosen = len(f.Dots)
	p.change(append(slices.Clip(f.Dots), figure.Dot{X: experiment.Snap(x), Y: experiment.Snap(y), Label: p.Label}))
}

// Remove takes away the point at a place, and reports whether there was one.
func (p *Plane) Remove(on figure.Panel, at figure.XY) bool {
	f := floor(on)
	i := f.DotAt(at, 18)
	if p.chosen = -1; i >= 0 {
		p.change(slices.Delete(slices.Clone(f.Dots), i, i+1))
	}
	return i >= 0
}

func (p *Plane) open(tile figure.Tile) {
	if tile.Address == "" {
		p.Say("This one was drawn at infinite width, so it has no weights to show.")
		return
	}
	p.Open(tile.Address)
}

// Clear removes all points.
func (p *Plane) Clear() {
	p.Erasing = false
	p.change(nil)
}

// CanUndo reports whether a change is left to undo.
func (p *Plane) CanUndo() bool { return len(p.undo) > 0 }

// Undo takes back the last change of the points.
func (p *Plane) Undo() {
	if last := len(p.undo) - 1; last >= 0 {
		earlier := p.undo[last]
		p.undo, p.chosen = p.undo[:last], -1
		p.Set(experiment.Points.Name, earlier)
	}
}

// Key does with a cursor all that the pointer can.
func (p *Plane) Key(on figure.Panel, key string) bool {
	const stride = 0.05
	f, at := floor(on), figure.XY{}
	if p.cursor != nil {
		at = *p.cursor
	}
	arrow, shifted := strings.CutPrefix(key, "Shift+")
	step, moves := arrows[arrow]
	point, tiles := f.DotAt(f.Show(at.X, at.Y), 9), f.Tiles()
	switch {
	case moves:
		at, p.focus = figure.XY{X: experiment.Snap(at.X + stride*step.X), Y: experiment.Snap(at.Y + stride*step.Y)}, -1
		if p.chosen = f.DotAt(f.Show(at.X, at.Y), 9); shifted && point >= 0 {
			p.chosen = point
			p.change(moved(f.Dots, point, at.X, at.Y))
		}
	case key == "Enter" && p.focus >= 0 && p.focus < len(tiles):
		p.open(tiles[p.focus].Tile)
	case key == "Enter":
		p.add(f, at.X, at.Y)
	case key == "b" || key == "o":
		p.Label, p.Erasing = key == "b", false
		p.add(f, at.X, at.Y)
	case key == "Delete" || key == "Backspace":
		p.Remove(on, f.Show(at.X, at.Y))
	case key == "n" && len(f.Dots) > 0:
		p.chosen = (p.chosen + 1) % len(f.Dots)
		at, p.focus = figure.XY{X: f.Dots[p.chosen].X, Y: f.Dots[p.chosen].Y}, -1
	case key == "w" && len(tiles) > 0:
		p.focus = (p.focus + 1) % len(tiles)
	case key == "Control+z":
		p.Undo()
	default:
		return false
	}
	p.cursor = &at
	return true
}

// Mark shows the cursor and the chosen point.
func (p *Plane) Mark(picture *figure.Picture) {
	picture.Plane.Tick, picture.Plane.Cursor, picture.Plane.Chosen, picture.Plane.Focus = p.Tick, p.cursor, p.chosen, p.focus
}

// Help is part of Gestures.
func (p *Plane) Help() string {
	return "Arrow keys move a cursor, and with Shift the point under it. B or O adds a blue or orange point, N goes to the next point, " +
		"Delete removes it, and Control+Z undoes. W goes through the small pictures, and Enter opens one."
}

// State changes whenever Mark or the buttons would show something else.
func (p *Plane) State() string { return fmt.Sprint(p.Label, p.Erasing, p.chosen, p.focus, p.cursor) }
