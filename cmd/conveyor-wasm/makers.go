//go:build wasip1 && !playonly

package main

func init() { rules.AddMakers() }
