//go:build js && wasm

// Command canvas draws and animates the figures that the page sends it, with
// Ebitengine, in a frame of its own. It holds no state that the page lacks, so it may be reloaded at any time.
package main

import (
	"log"
	"runtime/debug"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"simbias/core/figure"
	"simbias/wasm/internal/port"
)

// glide is how long a figure takes to reach its new shape.
const glide = 260 * time.Millisecond

type game struct {
	host    port.Value
	painter painter
	board   figure.Board
	moves   []move
	began   time.Time
	dirty   bool
}

// A move takes a panel's figure from one pose to the next.
type move struct{ from, to figure.Pose }

func (g *game) progress() float64 {
	t := min(1, float64(time.Since(g.began))/float64(glide))
	return t * (2 - t)
}

func (g *game) receive(data port.Value) {
	board := port.Receive[figure.Board](data)
	moves := make([]move, len(board.Panels))
	t, moving := g.progress(), false
	for i, panel := range board.Panels {
		to := figure.Still(panel.Figure)
		moves[i] = move{to, to}
		if i < len(g.moves) && !board.Still {
			// A change too small to follow is drawn once, which leaves the processor to the workers.
			const visible = 0.02
			if from := g.moves[i].from.Toward(g.moves[i].to, t); from.Travel(to) > visible {
				moves[i].from, moving = from, true
			}
		}
	}
	g.board, g.moves, g.dirty, g.began = board, moves, true, time.Time{}
	if moving {
		g.began = time.Now().Add(-time.Second / 60)
	}
	g.host.Call("setAwake", true)
}

func (g *game) Update() error { return nil }

// Draw only asks for a frame. DrawFinalScreen paints it, which saves a copy of every pixel where WebGL runs in software.
func (g *game) Draw(offscreen *ebiten.Image) {
	if g.dirty {
		offscreen.Clear()
	}
	g.host.Call("setAwake", false)
}

func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	t := g.progress()
	g.painter.scale, g.painter.rasters.used = ebiten.Monitor().DeviceScaleFactor(), 0
	for i, panel := range g.board.Panels {
		pose := g.moves[i].from.Toward(g.moves[i].to, t)
		g.painter.paint(screen, pose.Figure.Layout(pose.Window, panel.Style), panel.Corner)
	}
	g.dirty = t < 1
	g.host.Call("drawn", len(g.board.Panels))
	g.host.Call("setAwake", g.dirty)
}

func (g *game) Layout(_, _ int) (width, height int) { return 1, 1 }

func main() {
	debug.SetGCPercent(300) // its heap is small, and a collection drops a frame
	g := &game{host: port.Host}
	port.Listen(g.host.Get("port"), g.receive)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	// An opaque screen lies on black, which shows along two edges at a fractional pixel ratio.
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{InitUnfocused: true, ScreenTransparent: true}); err != nil {
		log.Fatal(err)
	}
}
