//go:build js && wasm

package page

import (
	"fmt"
	"strconv"
	"strings"
	"syscall/js"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
)

// A painter is the state of the truth table that the user paints.
type painter struct {
	// bits is the table under the pointer while that is down, and ink is what it leaves.
	bits   []byte
	ink    byte
	cursor int
}

// targetBits returns the truth table of the target key. Without a target it is all zeros.
func targetBits(values settings.Values) (bits string, given bool) {
	inputs := 0
	if values.Has("shape") {
		inputs, _ = strconv.Atoi(values.Texts("shape")[0])
	}
	table, err := boolfn.ParseTarget(values.Text("target"), inputs)
	if err != nil {
		return strings.Repeat("0", 1<<pick(inputs > 0, inputs, 7)), false
	}
	return table.String(), true
}

// targetTools stand open where the function is what the experiment is about.
func (p *page) targetTools(values settings.Values, open bool) *Node {
	names := Map([]string{"parity", "majority", "x1 & !x2 | x3", "random:1", "lz:60"}, func(_ int, name string) *Node {
		return toggle(name, "Use this function", values.Text("target") == name, func() { p.change("target", name) })
	})
	bits, _ := targetBits(values)
	if p.painter.bits != nil {
		bits = string(p.painter.bits)
	}
	return E("details.target", Flag("open", open), E("summary", "Pick or paint one"), E("div.chips", names),
		If(len(bits) <= maxPictureBits, p.paintGrid(bits)))
}

func (p *page) paintGrid(bits string) *Node {
	columns, rows := gridSize(len(bits))
	cursor := min(p.painter.cursor, len(bits)-1)
	paint := func(e js.Value) {
		box := e.Get("currentTarget").Call("getBoundingClientRect")
		x := (e.Get("clientX").Float() - box.Get("left").Float()) / box.Get("width").Float()
		y := (e.Get("clientY").Float() - box.Get("top").Float()) / box.Get("height").Float()
		cell := int(y*float64(rows))*columns + int(x*float64(columns))
		if x < 0 || x >= 1 || y < 0 || cell >= len(bits) {
			return
		}
		if p.painter.bits == nil {
			p.painter.bits, p.painter.ink = []byte(bits), bits[cell]^1
		}
		p.painter.bits[cell], p.painter.cursor = p.painter.ink, cell
		p.renderControls()
	}
	lift := func(js.Value) {
		if painted := string(p.painter.bits); painted != "" {
			p.painter.bits = nil
			p.change("target", painted)
		}
	}
	return E("div.paint", A("tabindex", 0), A("role", "application"),
		A("aria-label", "Truth table to paint. Arrow keys move, and space flips an output."),
		truthTable(experiment.Picture{Function: bits}, E("rect.cursor", A("x", cursor%columns), A("y", cursor/columns), A("width", 1), A("height", 1))),
		E("span.spoken", A("aria-live", "polite"), fmt.Sprintf("Input %d gives %c", cursor, bits[cursor])),
		On("pointerdown", func(e js.Value) {
			if e.Get("isTrusted").Bool() {
				e.Get("currentTarget").Call("setPointerCapture", e.Get("pointerId"))
			}
			paint(e)
		}),
		On("pointermove", func(e js.Value) {
			if p.painter.bits != nil {
				paint(e)
			}
		}),
		On("pointerup", lift), On("pointercancel", lift),
		On("keydown", func(e js.Value) {
			key := e.Get("key").String()
			step, moves := map[string]int{"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -columns, "ArrowDown": columns}[key]
			switch {
			case moves:
				p.painter.cursor = (cursor + step + len(bits)) % len(bits)
				p.renderControls()
			case key == " " || key == "Enter":
				p.change("target", bits[:cursor]+string(rune(bits[cursor]^1))+bits[cursor+1:])
			default:
				return
			}
			e.Call("preventDefault")
		}),
	)
}
