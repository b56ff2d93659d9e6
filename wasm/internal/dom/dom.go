//go:build js && wasm

// Package dom keeps parts of the document in step with trees of Go values.
// Text only ever becomes text nodes and attribute values, never markup.
package dom

import (
	"fmt"
	"strings"
	"syscall/js"
)

// An Element is a part of the document, or any other object of the browser's.
type Element = js.Value

// The browser's globals.
var (
	Window   = js.Global()
	Document = Window.Get("document")
)

// ByID returns the element with that id.
func ByID(id string) js.Value { return Document.Call("getElementById", id) }

// All returns the elements under root that match a CSS selector.
func All(root js.Value, selector string) []js.Value {
	return Items(root.Call("querySelectorAll", selector))
}

// Items returns what a JavaScript list holds.
func Items(list js.Value) []js.Value {
	items := make([]js.Value, list.Length())
	for i := range items {
		items[i] = list.Index(i)
	}
	return items
}

// A Node describes an element or, without a tag, a piece of text.
type Node struct {
	tag, text  string
	id         string
	attributes []Attribute
	handlers   []Handler
	children   []*Node

	live *live // once it is in the document
}

// An Attribute is a name and value. An empty name stands for no attribute.
type Attribute struct {
	name, value string
	// property marks the state of a control, which the user also changes.
	property bool
}

// E describes an element. The selector is a tag with any classes, as in "button.primary.wide".
// The parts are strings, *Node, []*Node, Attribute and Handler. A nil *Node holds its place, so that its siblings keep theirs.
func E(selector string, parts ...any) *Node {
	tag, classes, _ := strings.Cut(selector, ".")
	n := &Node{tag: tag}
	if classes != "" {
		n.attributes = append(n.attributes, A("class", strings.ReplaceAll(classes, ".", " ")))
	}
	for _, part := range parts {
		switch p := part.(type) {
		case string:
			n.children = append(n.children, &Node{text: p})
		case *Node:
			n.children = append(n.children, p)
		case []*Node:
			n.children = append(n.children, p...)
		case Handler:
			n.handlers = append(n.handlers, p)
		case Attribute:
			if p.name == "id" {
				n.id = p.value
			}
			if p.name != "" {
				n.attributes = append(n.attributes, p)
			}
		default:
			panic(fmt.Sprintf("dom: %T cannot be part of an element", part))
		}
	}
	return n
}

// Text describes a piece of text.
func Text(text string) *Node { return &Node{text: text} }

// A is an attribute. Elements with different ids are never reused for each other.
func A(name string, value any) Attribute {
	if text, ok := value.(string); ok {
		return Attribute{name: name, value: text}
	}
	return Attribute{name: name, value: fmt.Sprint(value)}
}

// Flag is an attribute that is there or not, such as hidden.
func Flag(name string, on bool) Attribute {
	if !on {
		return Attribute{}
	}
	return Attribute{name: name}
}

// Value is the value of a control. It is set only when it changes, so typing is not undone.
func Value(text string) Attribute { return Attribute{"value", text, true} }

// ShowSVG replaces what an element holds by a picture that package figure wrote, or by nothing.
// It is read as XML, in which that package has escaped all text.
func ShowSVG(holder Element, svg string) {
	if holder.Call("replaceChildren"); svg != "" {
		holder.Call("append", Window.Get("DOMParser").New().Call("parseFromString", svg, "image/svg+xml").Get("documentElement"))
	}
}

// Focus moves the keyboard to the element with that id, without scrolling.
func Focus(id string) { ByID(id).Call("focus", map[string]any{"preventScroll": true}) }

// Prefers reports whether a media query holds.
func Prefers(query string) bool { return Window.Call("matchMedia", query).Get("matches").Bool() }

// If returns the node if the condition holds, and else nil.
func If(condition bool, n *Node) *Node {
	if condition {
		return n
	}
	return nil
}

// Map describes each item of a list.
func Map[T any](items []T, describe func(i int, item T) *Node) []*Node {
	nodes := make([]*Node, len(items))
	for i, item := range items {
		nodes[i] = describe(i, item)
	}
	return nodes
}
