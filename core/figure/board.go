package figure

// A Board is all that the canvas is told: the figures to show, and where.
type Board struct {
	Panels []Panel
	// Still forbids animation.
	Still bool
}

// A Panel is a figure in its place on the canvas.
type Panel struct {
	Figure Figure
	Corner XY
	Style  Style
}
