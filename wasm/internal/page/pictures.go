//go:build js && wasm

package page

import (
	"encoding/base64"
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"

	"simbias/core/experiment"
	. "simbias/wasm/internal/dom"
)

// maxPictureBits is the size of the largest truth table that is drawn.
const maxPictureBits = 1 << 12

// gridSize lays n entries out in rows whose length is a power of two, so that each input is a pattern of stripes.
func gridSize(n int) (columns, rows int) {
	n = max(n, 1)
	columns = min(n, 1<<(bits.Len(uint(n-1))/2+1))
	return columns, (n + columns - 1) / columns
}

// truthTable draws a function as a grid, in reading order, with a filled cell for each 1.
func truthTable(picture experiment.Picture, extras ...*Node) *Node {
	function := picture.Function[:min(len(picture.Function), maxPictureBits)]
	columns, rows := gridSize(len(function))
	var ones, lines, mistakes, spare strings.Builder
	var dots [2]strings.Builder // on a 0 and on a 1
	at := func(i int) string { return "M" + strconv.Itoa(i%columns) + " " + strconv.Itoa(i/columns) }
	for i := 0; i < len(function); i++ {
		if start := i; function[i] == '1' {
			for (i+1)%columns > 0 && i+1 < len(function) && function[i+1] == '1' {
				i++
			}
			run := strconv.Itoa(i + 1 - start)
			ones.WriteString(at(start) + "h" + run + "v1h-" + run + "z")
		}
	}
	for i, cell := range picture.Marks[:min(len(picture.Marks), len(function))] {
		if cell&experiment.Trained != 0 {
			dots[function[i]&1].WriteString(at(i) + "m.5 .5h0")
		}
		if cell&experiment.Mistake != 0 {
			mistakes.WriteString(at(i) + "m.24 .24l.52 .52m0-.52l-.52 .52")
		}
	}
	if left := strconv.Itoa(columns*rows - len(function)); left != "0" { // the end of the last row is no zeros
		spare.WriteString(at(len(function)) + "h" + left + "v1h-" + left + "z")
	}
	if columns <= 32 {
		for x := 1; x < columns; x++ {
			lines.WriteString("M" + strconv.Itoa(x) + " 0v" + strconv.Itoa(rows))
		}
		for y := 1; y < rows; y++ {
			lines.WriteString("M0 " + strconv.Itoa(y) + "h" + strconv.Itoa(columns))
		}
	}
	path := func(class string, d *strings.Builder) *Node {
		return If(d.Len() > 0, E("path."+class, A("d", d.String())))
	}
	return E("svg.truth", A("viewBox", "0 0 "+strconv.Itoa(columns)+" "+strconv.Itoa(rows)), A("aria-hidden", true),
		path("ones", &ones), path("lines", &lines), path("spare", &spare), path("dot-on-zero", &dots[0]), path("dot-on-one", &dots[1]),
		path("mistake-halo", &mistakes), path("mistake", &mistakes), extras)
}

// bitmapURL writes an image as a BMP, the one format that needs no compressor.
func bitmapURL(picture experiment.Picture) string {
	width, channels := picture.Width, max(1, picture.Channels)
	height := len(picture.Pixels) / (width * channels)
	const headerSize, infoSize, onePlaneOf32Bits = 54, 40, 1 | 32<<16
	file := []byte("BM")
	for _, field := range []int{headerSize + 4*width*height, 0, headerSize, infoSize, width, -height, onePlaneOf32Bits, 0, 0, 0, 0, 0, 0} {
		file = binary.LittleEndian.AppendUint32(file, uint32(field))
	}
	for i := range width * height {
		pixel := picture.Pixels[i*channels:]
		file = append(file, pixel[min(2, channels-1)], pixel[min(1, channels-1)], pixel[0], 255)
	}
	return "data:image/bmp;base64," + base64.StdEncoding.EncodeToString(file)
}
