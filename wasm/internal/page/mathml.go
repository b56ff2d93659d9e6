//go:build js && wasm

package page

import (
	"strings"
	"unicode"

	. "simbias/wasm/internal/dom"
)

var texOperators = map[string]string{
	"le": "≤", "ge": "≥", "approx": "≈", "cdot": "·", "times": "×", "Rightarrow": "⇒", "sum": "∑", "in": "∈", "mid": "∣",
}

// typeset turns the part of TeX that experiment.Formula lists into MathML.
func typeset(tex string, block bool) *Node {
	r := texReader{[]rune(tex)}
	return E("math", A("display", pick(block, "block", "inline")), r.group())
}

type texReader struct{ rest []rune }

func (r *texReader) take(accept func(rune) bool) string {
	n := 0
	for n < len(r.rest) && accept(r.rest[n]) {
		n++
	}
	taken := string(r.rest[:n])
	r.rest = r.rest[n:]
	return taken
}

func (r *texReader) skip(c rune) bool {
	r.take(unicode.IsSpace)
	if len(r.rest) == 0 || r.rest[0] != c {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

// group reads up to a closing brace or the end.
func (r *texReader) group() *Node {
	var items []*Node
	for !r.skip('}') && len(r.rest) > 0 {
		item := r.atom()
		if r.skip('_') {
			item = E("msub", item, r.atom())
		}
		if r.skip('^') {
			item = E("msup", item, r.atom())
		}
		items = append(items, item)
	}
	return E("mrow", items)
}

func (r *texReader) atom() *Node {
	switch {
	case r.skip('{'):
		return r.group()
	case r.skip('\\'):
		return r.command()
	case len(r.rest) == 0:
		return E("mrow")
	}
	n := 0
	for n < len(r.rest) && (unicode.IsDigit(r.rest[n]) || n > 0 && n+1 < len(r.rest) && strings.ContainsRune(".,", r.rest[n]) && unicode.IsDigit(r.rest[n+1])) {
		n++
	}
	first, text := r.rest[0], string(r.rest[:max(n, 1)])
	r.rest = r.rest[max(n, 1):]
	switch {
	case n > 0:
		return E("mn", text)
	case unicode.IsLetter(first):
		return E("mi", text)
	case strings.ContainsRune("()[]|/", first):
		return E("mo", A("stretchy", false), A("lspace", 0), A("rspace", 0), text)
	}
	return E("mo", strings.ReplaceAll(text, "-", "−"))
}

func (r *texReader) command() *Node {
	switch name := r.take(unicode.IsLetter); {
	case name == "frac":
		return E("mfrac", r.atom(), r.atom())
	case name == "text" && r.skip('{'):
		text := r.take(func(c rune) bool { return c != '}' })
		r.skip('}')
		return E("mtext", strings.ReplaceAll(text, " ", "\u00a0"))
	case name == "quad":
		return E("mspace", A("width", "1em"))
	case texOperators[name] != "":
		return E("mo", texOperators[name])
	default:
		return E("mo", A("lspace", "0.15em"), A("rspace", "0.17em"), name)
	}
}
