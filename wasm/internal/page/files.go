//go:build js && wasm

package page

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"syscall/js"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/protocol"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

// An openedResult is a result file on show.
type openedResult struct{ name, text string }

func (p *page) watchDrops() {
	Listen(Window, "dragover", func(e js.Value) { e.Call("preventDefault") })
	Listen(Window, "drop", func(e js.Value) {
		if files := Items(e.Get("dataTransfer").Get("files")); len(files) > 0 {
			e.Call("preventDefault")
			go p.openFiles(files)
		}
	})
	Listen(ByID("file"), "change", func(js.Value) {
		if files := Items(ByID("file").Get("files")); len(files) > 0 {
			go p.openFiles(files)
		}
		ByID("file").Set("value", "") // so that the same file can be chosen again
	})
}

func chooseFiles() { ByID("file").Call("click") }

func fileTools(names string) []*Node {
	return []*Node{button("Choose a file", "", chooseFiles), E("p.note", cmp.Or(names, "Or drop it anywhere on the page."))}
}

// openFiles tells by their first bytes whether files are a saved run, a result or data.
func (p *page) openFiles(files []js.Value) {
	if p.setup.spec == nil {
		return
	}
	name := files[0].Get("name").String()
	start, err := io.ReadAll(port.NewBlobReader(files[0].Call("slice", 0, 64)))
	switch {
	case err != nil:
		err = fmt.Errorf("%s: %w", name, err)
	case experiment.IsSavedRun(start) || strings.HasSuffix(name, ".simbias"):
		if len(files) > 1 {
			err = fmt.Errorf("open one saved run at a time; the command joins slices with: simbias merge %s", name)
			break
		}
		err = p.loadRun(name, files[0], true)
	case bytes.HasPrefix(bytes.TrimLeft(start, "\ufeff \t\r\n"), []byte(`{`)) && !bytes.Contains(start, []byte{0}) || strings.HasSuffix(name, ".json"):
		if err = p.openResult(name, files[0]); err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	case bytes.HasPrefix(start, []byte("series,")) && strings.HasPrefix(name, "simbias-"):
		err = fmt.Errorf("%s holds a figure's points, for a spreadsheet; to see the figure here again, export and open the JSON", name)
	default:
		p.useData(files)
	}
	if err != nil {
		p.complain(err)
	}
}

// loadRun has the coordinator read a saved run, and moves the page to it.
func (p *page) loadRun(name string, blob js.Value, paused bool) error {
	reply, _, err := p.backend.call(protocol.Request{Op: protocol.Load, Name: name}, blob)
	if err != nil {
		return err
	}
	link, err := settings.ParseLink(reply.Text)
	if err != nil {
		return err
	}
	s, err := prepare(link)
	if err != nil {
		return err
	}
	if s.spec == p.setup.spec && len(s.values.Differences(p.setup.values)) == 0 {
		s = p.setup // the same settings, with the user's figure and shorter link
	}
	p.assume(s)
	p.open(protocol.Open, paused)
	p.writeAddress("pushState")
	p.render()
	return nil
}

func (p *page) openResult(name string, file js.Value) error {
	text, err := io.ReadAll(io.LimitReader(port.NewBlobReader(file), experiment.MaxResultBytes+1))
	if err != nil {
		return err
	}
	result, err := experiment.ReadResult(text)
	if err != nil {
		return err
	}
	// The command runs settings that a tab refuses, and their results can still be shown.
	s, err := prepare(result.Link)
	if s.spec == nil || !s.values.Has("seed") {
		return err
	}
	if err != nil {
		usual, _ := prepare(frontDoor(s.spec))
		s.blank = usual.blank
	}
	p.tell(protocol.Request{Op: protocol.Pause})
	p.assume(s)
	p.inspector.close()
	p.epoch++
	p.opened = &openedResult{name, string(bytes.TrimPrefix(text, []byte("\ufeff")))}
	p.update = protocol.Update{State: experiment.Done, View: result.View}
	p.writeAddress("pushState")
	p.render()
	return nil
}

func (p *page) openedAlert() *Node {
	if p.opened == nil {
		return nil
	}
	text := fmt.Sprintf("These figures come from the file %s, and were not computed here.", invalid.Quote(p.opened.name))
	if unfinished := p.update.View.Unfinished; unfinished != nil {
		text += " " + unfinished.String()
	}
	return E("div.alert", E("p", text))
}

// useData runs the experiment on screen, or else the bound, on the user's files.
func (p *page) useData(files []js.Value) {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.ReplaceAll(strings.TrimSpace(file.Get("name").String()), ",", "_")
		p.backend.send(protocol.Request{Op: protocol.Offer, Name: names[i]}, file)
	}
	kind := "file"
	if name := strings.ToLower(names[0]); strings.HasSuffix(name, ".bin") || strings.Contains(name, ".tar") || strings.HasSuffix(name, ".tgz") {
		kind = "cifar10"
	}
	link, values := p.draft.link, p.draft.values
	takes := func(k settings.Key) bool { return k.Name == "data" && slices.Contains(k.Choices, kind) }
	if !slices.ContainsFunc(values.Keys(), takes) {
		spec, _ := catalog.Find("bound")
		link = frontDoor(spec)
		values, _ = spec.Resolve(link.Query)
	}
	if !slices.Contains(values.Texts("data"), kind) {
		link.Query = link.Query.Set("data", kind)
	}
	link.Query = link.Query.Set("data-path", strings.Join(names, ","))
	if known := values.Text("data-path"); known != "" && known != link.Query.Get("data-path") {
		link.Query = link.Query.Without(values.Key("data-path").Clears...)
	}
	if kind == "file" && values.Text("data-path") != link.Query.Get("data-path") {
		link.Query = link.Query.Set("m", values.Key("m").Default) // the one value that shrinks to fit a small file
	}
	p.draft.newFiles = true
	p.visit(link)
}
