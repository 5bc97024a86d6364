package sema

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// Version is a compiler's version: a hundred times the minor number, plus the patch.
type Version int

// The versions that changed the language, and the newest that we know.
const (
	V04    Version = 400
	V05    Version = 500
	V06    Version = 600
	V07    Version = 700
	V08    Version = 800
	Newest Version = 839

	perMinor Version = 100
	perMajor         = perMinor * perMinor
	// endOfVersions lies beyond every version that a pragma can select.
	endOfVersions Version = 1000
)

func (v Version) String() string { return fmt.Sprintf("0.%d.%d", v/perMinor, v%perMinor) }

// ParseVersion reads a version such as "0.8.20" or "v0.8.20+commit.a1b79de6".
func ParseVersion(text string) (Version, bool) {
	version, precision, _ := cutVersion(strings.TrimPrefix(text, "v"))
	return version, precision == 1
}

// cutVersion reads as much of a version as is given. Its precision is the step of its last number.
func cutVersion(text string) (version, precision Version, rest string) {
	precision = perMajor * perMinor
	for precision > 1 {
		rest = strings.TrimLeft(text, "0123456789")
		n, err := strconv.Atoi(text[:len(text)-len(rest)])
		if err != nil {
			return version, precision, strings.TrimLeft(rest, "xX*.")
		}
		precision /= perMinor
		version += Version(min(n, int(perMinor)-1)) * precision
		text = strings.TrimPrefix(rest, ".")
	}
	return version, precision, rest
}

// versions is a set, with one bit for each version.
type versions struct{ bits *big.Int }

// span returns the versions from first up to, but without, end.
func span(first, end Version) versions {
	first, end = min(max(first, 0), endOfVersions), min(max(end, 0), endOfVersions)
	bits := new(big.Int)
	if first < end {
		bits.SetBit(bits, int(end), 1).Sub(bits, new(big.Int).Lsh(big.NewInt(1), uint(first)))
	}
	return versions{bits}
}

func (a versions) and(b versions) versions { return versions{new(big.Int).And(a.bits, b.bits)} }
func (a versions) or(b versions) versions  { return versions{new(big.Int).Or(a.bits, b.bits)} }
func (a versions) isEmpty() bool           { return a.bits.Sign() == 0 }
func (a versions) lowest() Version         { return Version(a.bits.TrailingZeroBits()) }

// newest prefers a version that we know.
func (a versions) newest() Version {
	if known := a.and(span(V04, Newest+1)); !known.isEmpty() {
		return Version(known.bits.BitLen() - 1)
	}
	return a.lowest()
}

// released holds the versions that exist or may come.
func released() versions {
	return span(V04, V04+27).or(span(V05, V05+18)).or(span(V06, V06+13)).or(span(V07, V07+7)).or(span(V08, endOfVersions))
}

// allowedBy returns the versions that the value of a solidity pragma allows.
func allowedBy(pragma string) versions {
	pragma, _, _ = strings.Cut(pragma, "/")
	allowed := span(0, 0)
	for alternative := range strings.SplitSeq(pragma, "||") {
		if low, high, isRange := strings.Cut(alternative, " - "); isRange {
			alternative = ">=" + low + " <=" + high
		}
		allowed = allowed.or(allowedByAll(alternative))
	}
	return allowed.and(released())
}

func allowedByAll(comparisons string) versions {
	allowed := span(0, endOfVersions)
	for {
		at := strings.IndexAny(comparisons, "0123456789")
		if at < 0 {
			return allowed
		}
		operator := strings.Trim(comparisons[:at], " \t\r\n\"'v")
		version, precision, rest := cutVersion(comparisons[at:])
		comparisons = rest
		first, end := version, version+precision
		switch operator {
		case "^", "~":
			end = max(end, version-version%perMinor+perMinor)
		case ">=":
			end = endOfVersions
		case ">":
			first, end = end, endOfVersions
		case "<=":
			first = 0
		case "<":
			first, end = 0, version
		}
		allowed = allowed.and(span(first, end))
	}
}

// ChooseVersions gives each file the version that it is compiled with, together with its imports.
// An exact version that is not zero decides for all.
func (w *World) ChooseVersions(exact Version) {
	for _, u := range w.units {
		u.evidence = gather(u)
	}
	importers := map[*Unit][]*Unit{}
	for _, u := range w.units {
		for _, imported := range u.Imports {
			importers[imported] = append(importers[imported], u)
		}
	}
	for pending := append([]*Unit(nil), w.units...); len(pending) > 0; {
		imported := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, u := range importers[imported] {
			if imported != nil && u.evidence.absorb(&imported.evidence) {
				pending = append(pending, u)
			}
		}
	}
	for _, u := range w.units {
		u.Version, u.VersionAssumed = exact, false
		if exact == 0 {
			u.Version, u.VersionAssumed = u.evidence.choose(), !u.evidence.stated
		}
	}
}

// choose takes the lowest version that the pragmas allow, as most authors name the one they used.
// It takes the newest where the syntax rules that out, or where the range reaches into 0.8.
func (e *evidence) choose() Version {
	allowed := e.allowed
	if allowed.isEmpty() {
		allowed = e.ownAllowed
	}
	possible := allowed.and(span(e.since, e.before))
	lowest := allowed.lowest()
	switch {
	case possible.isEmpty() && !e.stated:
		return allowed.and(span(e.since, endOfVersions)).lowest()
	case possible.isEmpty():
		return lowest
	case !e.stated, lowest < e.since, lowest < V08 && possible.newest() >= V08:
		return possible.newest()
	}
	return lowest
}
