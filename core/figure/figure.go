// Package figure describes a plot as data, lays it out as a scene of lines,
// markers and text, and writes it as SVG, CSV or a table. The canvas draws the
// same scene as the SVG does.
package figure

// A Figure is one plot. A thousand or two points draw smoothly: thin what has more.
type Figure struct {
	// ID names the figure in the `figure` key: short, lower case, and stable.
	ID string `json:"id"`
	// Tab is a word or two for the button that shows the figure.
	Tab   string `json:"tab"`
	Title string `json:"title"`
	// Caption says in a sentence or two what to see, and what is estimated.
	Caption string `json:"caption,omitempty"`
	// Unfinished says how far the run came, if it has not ended. The frame of the experiments sets it.
	Unfinished string   `json:"unfinished,omitempty"`
	X          Axis     `json:"x"`
	Y          Axis     `json:"y"`
	Series     []Series `json:"series"`
	// Heat, for a heat map, is the axis that the colours of its Cells stand for. X and Y then have Names.
	Heat *Axis `json:"heat,omitempty"`
	// Inset is a small second plot without a legend, beside the main one.
	Inset *Figure `json:"inset,omitempty"`
	// Picture, if not nil, is drawn in place of the plot. A result file does not keep it.
	Picture *Picture `json:"-"`
}

// An Axis covers its points and, if they differ, Min and Max.
type Axis struct {
	Label string `json:"label"`
	// Help says in a line what the axis measures.
	Help string  `json:"help,omitempty"`
	Log  bool    `json:"log,omitempty"`
	Min  float64 `json:"min,omitempty"`
	Max  float64 `json:"max,omitempty"`
	// Names, if given, are the ticks at 0, 1, 2, ...
	Names []string `json:"names,omitempty"`
}

// A Mark is a way to draw a series.
type Mark string

// The marks.
const (
	Line        Mark = "line"
	Dashed      Mark = "dashed"
	Dots        Mark = "dots"
	Rings       Mark = "rings" // hollow markers, for what is uncertain or quoted
	LineDots    Mark = "line-dots"
	DashedRings Mark = "dashed-rings"
	Bars        Mark = "bars"
	Spotlight   Mark = "spotlight" // a large ring with the point's Label beside it
	Cells       Mark = "cells"     // squares coloured by the point's Value
	Crosses     Mark = "crosses"   // places that have no value; but in a heat map, Y is ignored
)

// Neutral is the colour of reference lines and of what should recede.
const Neutral = -1

// A Series is a set of points drawn alike.
type Series struct {
	// Name is the entry in the legend; keep it under 35 characters. A series without one has no entry.
	Name string `json:"name,omitempty"`
	Mark Mark   `json:"mark"`
	// Color is Neutral or 0, 1, 2, ... Each colour has its own marker shape.
	Color int `json:"color"`
	// Guide marks a reference line, which is clipped to the axes and does not stretch them.
	Guide bool `json:"guide,omitempty"`
	// Tinted gives each dot that stands for a function the colour which that has on the globe.
	Tinted bool    `json:"tinted,omitempty"`
	Points []Point `json:"-"` // stored in columns
}

// A Point is left out of the drawing if it is not finite, or not positive on a log axis.
type Point struct {
	X, Y float64
	// Low and High, if they differ, are the ends of an error bar on Y.
	Low, High float64
	// Value is the third coordinate of a cell.
	Value float64
	// Label says more about the point on hover and in tables.
	Label string
	// Function is the truth table that the point stands for, if any, for the inspector.
	Function string
	// Link, if the point stands for a run of its own, has the keys that open it, as in a link.
	Link string
}
