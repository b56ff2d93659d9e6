//go:build js && wasm

package page

import (
	"fmt"
	"slices"

	"simbias/core/figure"
	"simbias/core/tour"
	. "simbias/wasm/internal/dom"
)

// cuts remembers the texts that come with every update.
var cuts = map[string][]tour.Piece{}

func cut(text string) []tour.Piece {
	if len(cuts) > 500 {
		clear(cuts)
	}
	if cuts[text] == nil {
		cuts[text] = tour.Cut(text)
	}
	return cuts[text]
}

// marked is text in which the first use of each term of the glossary gives its meaning.
func marked(text string) []*Node { return markedIn(text, false) }

// markedLabel is marked for a control, which takes the focus itself.
func markedLabel(text string) []*Node {
	return Map(cut(text), func(_ int, piece tour.Piece) *Node {
		if piece.Term == nil || piece.Term.Everyday {
			return Text(piece.Text)
		}
		return E("span.term", A("data-meaning", piece.Term.Meaning), A("title", ""), piece.Text)
	})
}

func markedIn(text string, everyday bool) (nodes []*Node) {
	var seen []*tour.Term
	for _, piece := range cut(text) {
		if piece.Term == nil || piece.Term.Everyday && !everyday || slices.Contains(seen, piece.Term) && !piece.New {
			nodes = append(nodes, Text(piece.Text))
		} else {
			nodes, seen = append(nodes, termNode(piece)), append(seen, piece.Term)
		}
	}
	return nodes
}

func termNode(piece tour.Piece) *Node {
	return E(pick(piece.New, "dfn.term", "span.term"), A("tabindex", 0), A("data-meaning", piece.Term.Meaning), A("title", ""), piece.Text)
}

// plotTerms lists those in a plot's axes and legend, which the canvas draws and so cannot mark.
func plotTerms(f figure.Figure) *Node {
	texts, seen := []string{f.X.Label, f.Y.Label}, []*tour.Term{nil}
	for _, s := range f.Series {
		texts = append(texts, s.Name)
	}
	var nodes []*Node
	for _, text := range texts {
		for _, piece := range cut(text) {
			if !slices.Contains(seen, piece.Term) && !piece.Term.Everyday {
				nodes, seen = append(nodes, Text(pick(nodes == nil, "In this plot: ", ", ")), termNode(piece)), append(seen, piece.Term)
			}
		}
	}
	return If(nodes != nil && f.Picture == nil, E("p.plot-terms", nodes))
}

// watchTerms shows a term's meaning while it has the pointer or the focus, which a tap gives it.
func watchTerms() {
	tip, shown := ByID("meaning"), Element{}
	hide := func(Event) {
		if tip.Set("hidden", true); shown.Truthy() {
			shown.Call("removeAttribute", "aria-describedby")
		}
	}
	show := func(e Event) {
		if hide(e); !e.Target().Get("matches").Truthy() || !e.Target().Call("matches", ".term").Bool() {
			return
		}
		shown = e.Target()
		shown.Call("setAttribute", "aria-describedby", "meaning")
		tip.Set("textContent", shown.Get("dataset").Get("meaning"))
		tip.Set("hidden", false)
		box, width, height := shown.Call("getBoundingClientRect"), tip.Get("offsetWidth").Float(), tip.Get("offsetHeight").Float()
		left := max(4, min(box.Get("left").Float(), Document.Get("documentElement").Get("clientWidth").Float()-width-4))
		top := pick(box.Get("top").Float() > height+8, box.Get("top").Float()-height-4, box.Get("bottom").Float()+4)
		tip.Get("style").Set("cssText", fmt.Sprintf("left:%.0fpx;top:%.0fpx", left, top))
	}
	for _, event := range []string{"pointerover", "focusin", "click"} {
		Listen(Document, event, show)
	}
	Listen(Document, "keydown", hide)
	Listen(Window, "scroll", hide)
	Listen(Window, "popstate", hide)
}
