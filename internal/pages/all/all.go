// Package all registers the Go side of every game's page. A program that shows one game needs only that one.
package all

import (
	_ "github.com/playfield/playfield/internal/pages/conveyor"    // registers itself
	_ "github.com/playfield/playfield/internal/pages/intricacy"   // registers itself
	_ "github.com/playfield/playfield/internal/pages/paintvolley" // registers itself
	_ "github.com/playfield/playfield/internal/pages/switchtail"  // registers itself
	_ "github.com/playfield/playfield/internal/pages/wispbind"    // registers itself
)
