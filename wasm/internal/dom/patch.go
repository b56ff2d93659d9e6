//go:build js && wasm

package dom

import (
	"slices"
	"syscall/js"
)

var namespaces = map[string]string{"svg": "http://www.w3.org/2000/svg", "math": "http://www.w3.org/1998/Math/MathML"}

// live is what stays with a DOM node while the Nodes that describe it come and go.
type live struct {
	element   js.Value
	namespace string
	handlers  []Handler
	listener  js.Func
}

var rendered = map[string][]*Node{}

// Render makes the children of the element with that id match the nodes, changing as little as it can.
func Render(id string, nodes ...*Node) {
	// Removing a focused control fires events at once, whose handlers would render in the middle of this.
	if queue = append(queue, func() { rendered[id] = patchChildren(&live{element: ByID(id)}, rendered[id], nodes) }); len(queue) > 1 {
		return
	}
	for len(queue) > 0 {
		queue[0]()
		queue = queue[1:]
	}
}

var queue []func()

// Append adds a node that never changes to an element.
func Append(parent js.Value, n *Node) { parent.Call("append", create(n, "")) }

func patchChildren(parent *live, old, nodes []*Node) []*Node {
	for i, n := range nodes {
		if n == nil {
			n = new(Node)
			nodes[i] = n
		}
		switch {
		case i >= len(old):
			parent.element.Call("append", create(n, parent.namespace))
		case old[i].tag == n.tag && old[i].id == n.id:
			patch(old[i], n)
		default:
			release(old[i])
			old[i].live.element.Call("replaceWith", create(n, parent.namespace))
		}
	}
	for _, gone := range old[min(len(old), len(nodes)):] {
		release(gone)
		gone.live.element.Call("remove")
	}
	return nodes
}

func create(n *Node, namespace string) js.Value {
	if own, ok := namespaces[n.tag]; ok {
		namespace = own
	}
	blank := &Node{live: &live{namespace: namespace}}
	switch {
	case n.tag == "":
		blank.text, blank.live.element = n.text, Document.Call("createTextNode", n.text)
	case namespace != "":
		blank.live.element = Document.Call("createElementNS", namespace, n.tag)
	default:
		blank.live.element = Document.Call("createElement", n.tag)
	}
	patch(blank, n)
	return n.live.element
}

func patch(old, n *Node) {
	n.live = old.live
	element := n.live.element
	if n.text != old.text {
		element.Set("data", n.text)
	}
	// Children come first, since a select's value needs its options.
	patchChildren(n.live, old.children, n.children)
	for _, a := range old.attributes {
		if !slices.ContainsFunc(n.attributes, func(b Attribute) bool { return b.name == a.name }) {
			element.Call("removeAttribute", a.name)
		}
	}
	for _, a := range n.attributes {
		switch {
		case slices.Contains(old.attributes, a):
		case a.property:
			element.Set(a.name, a.value)
		case a.name == "style": // the attribute is against the content security policy
			element.Get("style").Set("cssText", a.value)
		default:
			element.Call("setAttribute", a.name, a.value)
		}
	}
	n.live.listen(n.handlers)
}

func (l *live) listen(handlers []Handler) {
	for _, h := range handlers {
		if slices.ContainsFunc(l.handlers, func(old Handler) bool { return old.event == h.event }) {
			continue
		}
		if l.listener.IsUndefined() {
			l.listener = Callback(l.dispatch)
		}
		l.element.Call("addEventListener", h.event, l.listener)
	}
	l.handlers = handlers
}

func (l *live) dispatch(event js.Value) {
	kind := event.Get("type").String()
	for _, h := range l.handlers {
		if h.event == kind {
			h.handle(Event{event})
		}
	}
}

func release(n *Node) {
	if !n.live.listener.IsUndefined() {
		for _, h := range n.live.handlers {
			n.live.element.Call("removeEventListener", h.event, n.live.listener)
		}
		n.live.listener.Release()
	}
	for _, child := range n.children {
		release(child)
	}
}
