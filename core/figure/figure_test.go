package figure

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"flag"
	"fmt"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPointsLandOnTheirTicks(t *testing.T) {
	f := Figure{X: Axis{Log: true}, Series: []Series{{Mark: Dots, Points: []Point{{X: 1, Y: 0}, {X: 10, Y: 20}, {X: 1e4, Y: 100}}}}}
	scene := f.Layout(f.Fit(), Slide)
	a, b, c := scene.Spots[0].At, scene.Spots[1].At, scene.Spots[2].At
	if across, up := (b.X-a.X)/(c.X-a.X), (b.Y-a.Y)/(c.Y-a.Y); math.Abs(across-0.25)+math.Abs(up-0.2) > 1e-9 || c.Y > a.Y {
		t.Errorf("the middle point is %v across and %v up, want 0.25 and 0.2", across, up)
	}
	if !slices.ContainsFunc(scene.Shapes, func(s Shape) bool {
		text, ok := s.(Text)
		return ok && text.Text == "20" && math.Abs(text.At.Y-b.Y) < text.Size/2
	}) {
		t.Error("no tick says 20 beside the point at 20")
	}
	if got := scene.Nearest(XY{b.X + 3, b.Y}, 10); got != 1 {
		t.Errorf("the nearest spot is %d", got)
	}
}

// Whatever the numbers and the screen, nothing is drawn off the figure and nothing is NaN.
func TestLayoutStaysOnTheFigure(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	number := rapid.OneOf(rapid.Float64Range(-5, 5), rapid.Float64(), rapid.SampledFrom([]float64{0, 1, 1e-320, math.NaN(), math.Inf(1)}))
	label := rapid.StringMatching(`([a-zW]{1,12} ){0,12}`)
	axis := func(t *rapid.T) Axis { return Axis{Label: label.Draw(t, "label"), Log: rapid.Bool().Draw(t, "log")} }
	rapid.Check(t, func(t *rapid.T) {
		f := Figure{X: axis(t), Y: axis(t)}
		for color := range rapid.IntRange(0, 3).Draw(t, "series") {
			s := Series{Name: label.Draw(t, "name"), Color: color - 1, Guide: rapid.Bool().Draw(t, "guide"),
				Mark: rapid.SampledFrom([]Mark{Line, Dashed, Dots, Rings, LineDots, Bars, Spotlight}).Draw(t, "mark")}
			for range rapid.IntRange(0, 4).Draw(t, "points") {
				s.Points = append(s.Points, Point{X: number.Draw(t, "x"), Y: number.Draw(t, "y"), High: number.Draw(t, "high"), Label: s.Name})
			}
			f.Series = append(f.Series, s)
		}
		style := Style{Width: rapid.Float64Range(300, 1500).Draw(t, "width"), Height: 330, TextSize: 14}
		for _, shape := range f.Layout(f.Fit(), style).Shapes {
			for _, at := range extent(shape) {
				if !(Box{0, 0, style.Width, style.Height}).contains(at) {
					t.Fatalf("%+v is off the figure", shape)
				}
			}
		}
	})
}

func extent(shape Shape) []XY {
	switch s := shape.(type) {
	case Fill:
		return []XY{{s.Left, s.Top}, {s.Right, s.Bottom}}
	case Stroke:
		return s.Points
	case Markers:
		return s.At
	case Text:
		before, after := s.Anchor*textWidth(s.Text, s.Size), (1-s.Anchor)*textWidth(s.Text, s.Size)
		if s.Upright {
			return []XY{{s.At.X, s.At.Y + before}, {s.At.X - 0.8*s.Size, s.At.Y - after}}
		}
		return []XY{{s.At.X - before, s.At.Y}, {s.At.X + after, s.At.Y - 0.8*s.Size}}
	}
	return nil
}

func TestClip(t *testing.T) {
	got := clip([]XY{{-10, 5}, {5, 5}, {5, 20}, {8, 20}, {8, 0}}, Box{0, 0, 10, 10})
	if want := [][]XY{{{0, 5}, {5, 5}, {5, 10}}, {{8, 10}, {8, 0}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestACurveGlidesFromItsOldShape(t *testing.T) {
	curve := func(points ...Point) Pose { return Still(Figure{Series: []Series{{Mark: Line, Points: points}}}) }
	from, to := curve(Point{X: 0, Y: 0}, Point{X: 2, Y: 2}), curve(Point{X: 1, Y: 3}, Point{X: 4, Y: 0})
	if got, want := from.Toward(to, 0.5).Figure.Series[0].Points, []Point{{X: 1, Y: 2}, {X: 3, Y: 1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("halfway is %v, want %v", got, want)
	}
	if !reflect.DeepEqual(from.Toward(to, 1), to) || to.Travel(to) != 0 || from.Travel(to) < 0.5 {
		t.Error("the move does not end at its target, or its length is wrong")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = "=cmd|</text><script>\"&\x01"
	f := Figure{Title: hostile, X: Axis{Label: hostile}, Series: []Series{{Name: hostile, Mark: Dots, Points: []Point{{X: -1, Y: 0.1234567890123, Label: hostile}}}}}
	svg := f.SVG(Slide, hostile)
	var parsed struct {
		Title string `xml:"title"`
	}
	if err := xml.Unmarshal(svg, &parsed); err != nil || bytes.Contains(svg, []byte("<script")) || !strings.HasPrefix(parsed.Title, hostile[:20]) {
		t.Errorf("the SVG's title is %q: %v", parsed.Title, err)
	}
	rows, err := csv.NewReader(bytes.NewReader(f.CSV("simbias x"))).ReadAll()
	if want := []string{"'" + hostile, "-1", "0.1234567890123", "", "", "'" + hostile, "", "simbias x"}; err != nil || !slices.Equal(rows[1], want) || rows[0][1][0] != '\'' {
		t.Errorf("the CSV is %q: %v", rows, err)
	}
}

// WCAG 2 asks for a contrast of 4.5 for text and 3 for graphics.
func TestContrastAndDistinctSymbols(t *testing.T) {
	luminance := func(c color.NRGBA) float64 {
		linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05
	}
	for _, th := range []theme{light, dark} {
		for least, colors := range map[float64][]color.NRGBA{4.5: {th.ink, th.muted}, 3: append([]color.NRGBA{th.neutral}, th.series...)} {
			for _, c := range colors {
				if ratio := luminance(c) / luminance(th.paper); max(ratio, 1/ratio) < least {
					t.Errorf("%v on %v has a contrast of %.2f", c, th.paper, max(ratio, 1/ratio))
				}
			}
		}
	}
	shapes := map[string]bool{}
	for color := 1; color < len(light.series); color++ {
		shapes[fmt.Sprint(symbolOf(color).Corners(1))] = true
	}
	if len(shapes) != len(light.series)-1 {
		t.Error("two colours share a symbol")
	}
}

func TestAnInsetCoversNoData(t *testing.T) {
	corners := Series{Mark: Dots, Points: []Point{{X: 0, Y: 0}, {X: 0, Y: 1}, {X: 1, Y: 0}, {X: 1, Y: 1}}}
	f := Figure{Series: []Series{corners}, Inset: &Figure{Series: []Series{corners}}}
	for _, style := range []Style{Slide, {Width: 330, Height: 420, TextSize: 13}} {
		spots := f.Layout(f.Fit(), style).Spots
		if len(spots) != 8 {
			t.Fatalf("%d of the 8 points are shown at %+v", len(spots), style)
		}
		for _, spot := range spots[4:] {
			if far := spots[2].At; spot.At.X <= far.X && spot.At.Y <= far.Y {
				t.Errorf("the inset has a point at %v, within the plot, which reaches %v", spot.At, far)
			}
		}
	}
}
