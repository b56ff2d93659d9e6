package figure

// LeastHeight is what the figure needs at that width, with its legend.
func (f *Figure) LeastHeight(style Style) float64 {
	if f.Picture != nil {
		return f.Picture.leastHeight(style)
	}
	return 260 + newPlot(f, new(Scene), Window{}, style.theme(), style.TextSize).legend(Box{0, 0, style.Width, style.Height})
}

// legend flows the named series along the top of outer, and returns the height that they take.
func (p *plot) legend(outer Box) float64 {
	size, bar := p.size*0.95, p.colorBar(outer)
	outer.Top += bar
	swatch, rowHeight := size*1.9, size*1.45
	left := outer.Left + size*0.3
	x, rows := left, 0.0
	listed := map[string]bool{"": true}
	for i := range p.Series {
		s := &p.Series[i]
		if listed[s.Name] {
			continue
		}
		listed[s.Name] = true
		name := shorten(s.Name, size, outer.Right-left-swatch-size*0.4)
		width := swatch + size*0.4 + textWidth(name, size)
		if rows == 0 || x+width > outer.Right {
			x = left
			rows++
		}
		middle := outer.Top + (rows-0.5)*rowHeight
		p.swatch(s, Box{x, middle - size*0.4, x + swatch, middle + size*0.4})
		p.scene.add(Text{At: XY{x + swatch + size*0.4, middle + size*0.35}, Text: name, Size: size, Color: p.ink})
		x += width + size*1.1
	}
	return bar + rows*rowHeight
}

func (p *plot) swatch(s *Series, box Box) {
	centre := XY{(box.Left + box.Right) / 2, (box.Top + box.Bottom) / 2}
	if s.Mark.joined() {
		p.scene.add(p.stroke(s, []XY{{box.Left, centre.Y}, {box.Right, centre.Y}}))
	}
	switch {
	case s.Mark == Bars:
		p.bar(s, Box{centre.X - box.height()*0.7, box.Top, centre.X + box.height()*0.7, box.Bottom})
	case s.Mark == Crosses:
		p.cross(centre)
	case s.Mark == Spotlight:
		p.scene.add(p.ring(centre, 6))
	case s.Mark.dotted() || p.tagged(s):
		p.scene.add(p.markers(s, []XY{centre}))
	}
}
