package globe

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"unsafe"

	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/sphere"
)

// A picture is the part of the globe's figure that is slow to make. It is never changed.
type picture struct{ figure.Globe }

func (r *run) globe() *figure.Globe {
	if r.picture == nil {
		r.picture = r.paint()
	}
	g := r.picture.Globe
	g.Centre, g.Zoom, g.Moving = r.lens.Centre, r.lens.Zoom, r.passing != nil || !r.atlas.finished() || r.detail != nil && !r.detail.finished()
	const mostDarts = 2000
	for i := range min(r.thrown(), mostDarts) {
		g.Darts = append(g.Darts, r.randomPoint(forDarts, i))
	}
	if g.Path = r.trail.path[:r.trail.shown]; g.Unlit != "" {
		g.Note = r.trailText()
	}
	if p, err := sphere.Parse(r.place); err == nil {
		g.Place = &p
	}
	return &g
}

func (r *run) paint() *picture {
	var g figure.Globe
	if r.byComplexity {
		low, high := r.levels()
		g.Levels = []string{"Simple (complexity " + numeral.Number(low) + ")", "Complex (" + numeral.Number(high) + " or more)"}
	}
	if len(r.lesson.shown) > 0 {
		g.Unlit = "Gets an example wrong"
	}
	a, c := r.atlas, r.counted()
	if r.passing != nil {
		a, c = r.passing, new(r.passing.census(&r.lesson))
	}
	if a.across() == 0 {
		return &picture{g}
	}
	g.Charts, g.Regions = r.charts(a, c), r.regions(a, c, func(id int32) string { return percent(c.area(id)) })
	if d := r.detail; d != nil && d.next > 0 && r.passing == nil {
		near := d.census(&r.lesson)
		g.Charts = append(g.Charts, r.charts(d, &near)...)
		g.Details = r.regions(d, &near, func(id int32) string { return r.shareOf(d.known[id].words) })
	}
	// The same cells get the same version in any run, so the canvas never takes one globe for another.
	for _, chart := range g.Charts {
		g.Version += fmt.Sprint(crc32.ChecksumIEEE(unsafe.Slice((*byte)(unsafe.Pointer(&chart.Cells[0])), 2*len(chart.Cells))), chart.Disc)
	}
	return &picture{g}
}

// levels is the range of complexity from a constant to a string of coin flips.
func (r *run) levels() (low, high float64) {
	for seed := range 16 {
		flips, _ := boolfn.ParseTarget(fmt.Sprint("random:", seed+1), r.Net.Inputs.Len())
		high += complexity.LZ(flips) / 16
	}
	low = float64(r.Net.Inputs.Len())
	return low, max(low+1, math.Round(high))
}

func (r *run) tinter() func(*function) figure.Tint {
	if !r.byComplexity {
		return func(f *function) figure.Tint { return f.tint }
	}
	low, high := r.levels()
	return func(f *function) figure.Tint { return figure.LevelTint((f.lz - low) / (high - low)) }
}

func (r *run) charts(a *atlas, c *census) (charts []figure.Chart) {
	cells, tint := make([]figure.Cell, len(a.known)), r.tinter()
	for id := 1; id < len(cells); id++ {
		cells[id] = figure.CellOf(tint(&a.known[id]), a.known[id].hash, c.fits[id])
	}
	for i, grid := range a.grids {
		chart := figure.Chart{Grid: grid, Cells: make([]figure.Cell, grid.Side*grid.Side)}
		for at, id := range a.ids[i] {
			chart.Cells[at] = cells[id]
		}
		charts = append(charts, chart)
	}
	return charts
}

func (r *run) regions(a *atlas, c *census, share func(id int32) string) (regions []figure.Region) {
	tint := r.tinter()
	for _, id := range c.lit {
		f := a.table(id)
		region := figure.Region{Function: f.String(), Cell: figure.CellOf(tint(&a.known[id]), a.known[id].hash, true), Name: r.nameOf(f), Share: share(id)}
		if _, mistakes := r.lesson.judge(f.Words()); len(r.lesson.shown) > 0 && r.lesson.unseen() > 0 {
			region.Note = fmt.Sprintf("%d of %d unseen wrong", mistakes, r.lesson.unseen())
		}
		regions = append(regions, region)
	}
	return regions
}

// shareOf writes a function's share of the whole globe.
func (r *run) shareOf(words []uint64) string {
	c := r.counted()
	if id := r.atlas.index[keyOf(words)]; id > 0 && c.counts[id] > 0 {
		return percent(c.area(id))
	}
	return "under " + percent(c.of(1))
}

func percent(share float64) string {
	if share > 0.995 && share < 1 {
		return "99%+"
	}
	decimals := 0
	if share > 0 && share < 0.0995 {
		decimals = max(1, int(-math.Floor(math.Log10(100*share))))
	}
	return fmt.Sprintf("%.*f%%", decimals, 100*share)
}

// maxFormulaInputs keeps the search for a formula within a millisecond or so.
const maxFormulaInputs = 7

// nameOf returns a few words or a short formula for a function, or "" if there are none.
func (r *run) nameOf(f boolfn.Table) string {
	name, known := r.names[f.String()]
	if known {
		return name
	}
	rare, value := f.Ones(), 0
	if 2*rare > f.Len() {
		rare, value = f.Len()-rare, 1
	}
	if rare == 0 {
		name = fmt.Sprint("always ", value)
	} else if f.Inputs() <= maxFormulaInputs && complexity.LZ(f) <= 60 {
		if formula := complexity.Minimise(f).Formula; len(formula) <= 16 {
			name = formula
		}
	}
	if rare > 0 && 8*rare <= f.Len() {
		name = cmp.Or(name, fmt.Sprint("nearly always ", value))
	}
	r.names[f.String()] = name
	return name
}
