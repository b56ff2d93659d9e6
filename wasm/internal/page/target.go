//go:build js && wasm

package page

import (
	"fmt"

	"simbias/core/experiment"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// A painter is the state of the truth table that the user paints.
type painter struct {
	// bits is the table under the pointer while that is down, and ink is what it leaves.
	bits   []byte
	ink    byte
	cursor int
}

// control is a box with names and a table to paint, which stand open where the function is what the experiment is about.
func (p *painter) control(f field) *Node {
	names := Map([]string{"parity", "majority", "x1 & !x2 | x3", "random:1", "lz:60"}, func(_ int, name string) *Node {
		return toggle(name, "Use this function", f.text == name, func() { f.set(name) })
	})
	bits, _ := state.TargetBits(f.s.Draft.Values)
	if p.bits != nil {
		bits = string(p.bits)
	}
	return f.labelled("", E("div.stack", f.box(), E("details.target", Flag("open", f.Name == f.s.Draft.Values.Keys()[0].Name),
		E("summary", "Pick or paint one"), E("div.chips", names), If(len(bits) <= maxPictureBits, p.grid(f, bits)))))
}

func (p *painter) grid(f field, bits string) *Node {
	columns, rows := gridSize(len(bits))
	cursor := min(p.cursor, len(bits)-1)
	paint := func(e Event) {
		x, y, width, height := e.At()
		cell := int(y/height*float64(rows))*columns + int(x/width*float64(columns))
		if x < 0 || x >= width || y < 0 || cell >= len(bits) {
			return
		}
		if p.bits == nil {
			p.bits, p.ink = []byte(bits), bits[cell]^1
		}
		p.bits[cell], p.cursor = p.ink, cell
		f.s.Changed(true)
	}
	lift := func(Event) {
		if painted := string(p.bits); painted != "" {
			p.bits = nil
			f.set(painted)
		}
	}
	return E("div.paint", A("tabindex", 0), A("role", "application"),
		A("aria-label", "Truth table to paint. Arrow keys move, and space flips an output."),
		truthTable(experiment.Picture{Function: bits}, E("rect.cursor", A("x", cursor%columns), A("y", cursor/columns), A("width", 1), A("height", 1))),
		E("span.spoken", A("aria-live", "polite"), fmt.Sprintf("Input %d gives %c", cursor, bits[cursor])),
		On("pointerdown", Event.Capture), On("pointerdown", paint), On("pointerup", lift), On("pointercancel", lift),
		On("pointermove", func(e Event) {
			if p.bits != nil {
				paint(e)
			}
		}),
		Keys(func(key string) bool {
			step, moves := map[string]int{"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -columns, "ArrowDown": columns}[key]
			flips := key == " " || key == "Enter"
			if moves {
				p.cursor = (cursor + step + len(bits)) % len(bits)
				f.s.Changed(true)
			} else if flips {
				f.set(bits[:cursor] + string(rune(bits[cursor]^1)) + bits[cursor+1:])
			}
			return moves || flips
		}),
	)
}
