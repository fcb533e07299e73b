// Package conveyor is a conveyor shooter sort: shooters ride a belt round a picture and fire at the
// cubes of their colour. One that comes back with shots left waits on a bench, and one that comes
// back to a full bench loses the level.
//
// [New] puts a [Config] in play as a [Sort]. [Generate] makes a level, with a winning sequence of
// taps, from a seed or from a [Picture]. [Sort.Hint] suggests a tap, [Replay] checks a sequence,
// and [Solve] finds the least bench that a level can be won with. [Game] is the same game for agents.
//
// In every options type a field left at its zero value takes its default. Where 0 is itself a
// setting the field is a pointer, as in Rules{Bench: new(0)}. Errors name the field by its JSON path.
package conveyor
