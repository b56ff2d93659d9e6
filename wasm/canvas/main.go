//go:build js && wasm

// Command canvas draws and animates the figures that the page sends it, with
// Ebitengine, in a frame of its own. It holds no state that the page lacks, so it may be reloaded at any time.
package main

import (
	"log"
	"math"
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
	size    [2]int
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

func (g *game) Draw(screen *ebiten.Image) {
	if size := [2]int{screen.Bounds().Dx(), screen.Bounds().Dy()}; size != g.size {
		g.size, g.dirty = size, true
	}
	t := g.progress()
	if g.dirty {
		screen.Fill(figure.Style{Dark: g.board.Dark}.Paper())
		g.painter.rasters.used = 0
		for i, panel := range g.board.Panels {
			pose := g.moves[i].from.Toward(g.moves[i].to, t)
			g.painter.paint(screen, pose.Figure.Layout(pose.Window, panel.Style), panel.Corner)
		}
		g.host.Call("drawn", len(g.board.Panels))
	}
	g.dirty = t < 1
	g.host.Call("setAwake", g.dirty)
}

func (g *game) Layout(width, height int) (int, int) {
	w, h := g.LayoutF(float64(width), float64(height))
	return int(w), int(h)
}

// LayoutF asks for one pixel for each of the screen's.
func (g *game) LayoutF(width, height float64) (float64, float64) {
	g.painter.scale = ebiten.Monitor().DeviceScaleFactor()
	return max(1, math.Floor(width*g.painter.scale)), max(1, math.Floor(height*g.painter.scale))
}

func main() {
	g := &game{host: port.Host}
	port.Listen(g.host.Get("port"), g.receive)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	// An opaque screen lies on black, which shows along two edges at a fractional pixel ratio.
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{InitUnfocused: true, ScreenTransparent: true}); err != nil {
		log.Fatal(err)
	}
}

// DrawFinalScreen copies the picture pixel for pixel, which is sharper and cheaper than scaling it.
func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, picture *ebiten.Image, _ ebiten.GeoM) {
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	have, want := picture.Bounds().Size(), screen.Bounds().Size()
	options.GeoM.Scale(float64(want.X)/float64(have.X), float64(want.Y)/float64(have.Y))
	screen.DrawImage(picture, &options)
}
