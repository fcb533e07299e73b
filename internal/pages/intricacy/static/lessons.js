// What each lesson says as it is played, and which parts of its lock the words mean.

import { middle } from "./hex.js";
import { BOLT, both, coil, gap, hook, isOn, lies, part, place, turned, wayIsOpen, wrench, wrenchIsOut } from "./steps.js";
import { HOOK, WRENCH } from "./view.js";

/** @import {Lesson} from "./steps.js" */

const ASIDE = hook(-3, -1);
const MAKE_WAY = "First move the hook to the mark.";
const STRIKE = { say: "Send the wrench down and left, into the bolt." };
const DRAW = { say: "Send the wrench left, into the bolt’s tail." };
const FREED = "The bolt is free. Steer the wrench round the corners to the mark.";

/** By the name of its lock, in the order of play. @type {Record<string, Lesson>} */
export const LESSONS = {
  bolt: {
    steps: [
      {
        say: "Get the bolt out of the pocket, and the lock opens. Drag the hook to the mark, or use the buttons below.",
        mark: hook(0, 1),
      },
      { say: "Now turn the hook clockwise (R). Its arm will push the bolt against its spring, and out of the pocket." },
    ],
  },
  turn: {
    names: { passage: ({ pieces }) => middle(pieces[HOOK].cells[0][1] < 2 ? [-3, 0] : [-1, 2]) },
    steps: [
      { say: "The hook fits a narrow passage only with its arm in line. Go up to the mark.", mark: hook(-3, 2) },
      {
        when: lies(HOOK, (_, y) => y >= 2),
        say: "There is room to turn up here. Turn the hook until its arm points right, and take the next passage to the mark.",
        mark: hook(1, 2, "E"),
      },
      { say: "Turn the hook clockwise (R), and its arm flicks the bolt out of the pocket." },
    ],
  },
  wrench: {
    steps: [
      { say: "Only the wrench can get round these corners, but the hook is in its way. Move the hook to the mark.", mark: ASIDE },
      { when: wayIsOpen, say: "Press Wrench (F) to take up the wrench, and send it right. It runs until something stops it." },
      { when: wrenchIsOut, say: "The wrench can go no further, so it takes a new direction. Steer it to the mark.", mark: wrench(2, 2) },
      STRIKE,
    ],
  },
  brake: {
    names: { turning: place(0, -1) },
    steps: [
      {
        say: "The wrench would run past the turning. Put the hook on the mark first, as a brake, with its arm to the right.",
        mark: hook(1, -2, "E"),
      },
      { say: "Send the wrench right. When the hook has stopped it, send it up the turning." },
      { when: lies(WRENCH, (x, y) => x >= 0 && y > -2), say: "Steer the wrench round the corners to the mark.", mark: wrench(2, 2) },
      STRIKE,
    ],
  },
  claw: {
    steps: [
      {
        say: "Nothing can get behind this bolt’s tail. Move the hook to the mark. On the way, turn its arm to point right.",
        mark: hook(2, 0, "E"),
      },
      { say: "Turn the hook counterclockwise (Q). Its arm cannot shove the tail upwards, so it claws it to the left." },
    ],
  },
  pivot: {
    names: { pivot: part(3), catch: place(1, 1), lever: place(0, 0) },
    steps: [
      {
        say: "The pivot’s catch holds the bolt. A push on the side of its lever will turn it. Move the hook to the mark.",
        mark: hook(1, -2),
      },
      { say: "Move the hook up and left, so that its arm pushes the lever." },
      { when: turned(3, "E"), say: FREED, mark: wrench(3, 1) },
      { ...DRAW, when: both(turned(3, "E"), (view) => isOn(view, wrench(3, 1))) },
    ],
  },
  gears: {
    names: { pivot: part(4), catch: place(1, 1), lever: place(0, -2) },
    steps: [
      { say: `You cannot reach the catch that holds the bolt, but one pivot can drive another. ${MAKE_WAY}`, mark: ASIDE },
      { when: wayIsOpen, say: "Send the wrench right, into the lever of the lower pivot." },
      { when: turned(3, "E"), say: FREED, mark: wrench(3, 1) },
      DRAW,
    ],
  },
  ball: {
    names: { ball: part(3), recess: place(4, -1) },
    steps: [
      { say: "A ball stays where you push it, and can jam a lock for good. Push this one right, into the recess, with the hook’s arm." },
      { when: lies(3, (x) => x === 4), say: "The way is clear. Move the hook up to the mark.", mark: hook(3, 0) },
      { say: "Turn the hook counterclockwise (Q), into the bolt’s tail." },
    ],
  },
  hold: {
    names: { pin: part(3), spring: coil(1) },
    steps: [
      { say: `The pin holds the bolt, and its spring brings it back when you let go. You need both tools. ${MAKE_WAY}`, mark: ASIDE },
      { when: wayIsOpen, say: "Steer the wrench round to the mark, ready to push the bolt’s tail.", mark: wrench(3, 1) },
      { say: "Now take up the hook, and move it to the mark beside the pin.", mark: hook(-1, 0) },
      { say: "Turn the hook clockwise (R), so that its arm presses the pin down." },
      {
        when: both(
          lies(3, (_, y) => y < 1),
          (view) => isOn(view, wrench(3, 1)),
        ),
        say: `The hook holds the pin. ${DRAW.say}`,
      },
    ],
  },
  chain: {
    names: { block: part(3, 1), spring: coil(1) },
    steps: [
      {
        say: "The bolt’s spring cannot bend. Move the block that it stands on, and the bolt must follow. Take the hook to the mark.",
        mark: hook(-3, 1),
      },
      { say: "Turn the hook clockwise (R), so that its arm presses the block down." },
    ],
  },
  roll: {
    names: { plunger: part(3, 1), ball: part(4), catch: place(2, 0) },
    steps: [
      {
        say: "Here a ball rolls until it hits something, and it can turn the catch for you. Put the hook on the mark, as a brake.",
        mark: hook(-2, -2),
      },
      {
        when: (view) => wrenchIsOut(view) || isOn(view, hook(-2, -2)) || view.pieces[WRENCH].cells[0][1] > -2,
        say: "Send the wrench right, against the hook. Then steer it up to the mark, behind the plunger.",
        mark: wrench(-4, 4),
      },
      { say: "Send the wrench down and right. The plunger will knock the ball towards the catch." },
      { when: turned(5, "NE"), say: "The bolt is free. Steer the wrench back, and over the top to the mark.", mark: wrench(2, 2) },
      STRIKE,
    ],
  },
  cannon: {
    names: { plunger: part(6), ball: part(5), catch: place(1, 2) },
    steps: [
      { say: `A rolling ball stops when it hits another, which rolls on and can turn the catch. ${MAKE_WAY}`, mark: hook(-3, -2) },
      { when: wayIsOpen, say: "Steer the wrench along the bottom to the mark, below the plunger.", mark: wrench(5, -5) },
      { say: "Send the wrench up and left, so that the plunger knocks the ball." },
      { when: turned(3, "E"), say: FREED, mark: wrench(3, 2) },
      DRAW,
    ],
  },
  slide: {
    names: { slider: part(3, 2), track: coil(1) },
    steps: [
      { say: "The slider holds the bolt. It is on a track, so it stays where you leave it. Move the hook to the mark.", mark: hook(-2, 0) },
      { say: "Turn the hook clockwise (R), so that its arm pushes the slider down its track." },
      { when: lies(3, (_, y) => y < 1), say: FREED, mark: wrench(3, 1) },
      DRAW,
    ],
  },
  siding: {
    names: { slider: part(3, 2), turning: place(2, -2) },
    steps: [
      { say: `Only the slider can stop the wrench at the turning, and only on its way back. ${MAKE_WAY}`, mark: ASIDE },
      { when: wayIsOpen, say: "Steer the wrench past the turning, to the mark.", mark: wrench(4, -3) },
      { say: "Now take up the hook, and move it to the mark beside the slider.", mark: hook(-2, 0) },
      {
        when: both(
          (view) => isOn(view, hook(-2, 0)),
          lies(WRENCH, (x) => x >= 2),
        ),
        say: "Turn the hook clockwise (R), so that its arm pushes the slider down.",
      },
      { when: lies(3, (_, y) => y < 0), say: "The slider has shut the wrench out. Press Undo (U), and send the wrench past first." },
      {
        when: both(
          lies(3, (_, y) => y < 0),
          lies(WRENCH, (x) => x >= 2),
        ),
        say: "Send the wrench left until the slider stops it. Then steer it up the turning to the mark.",
        mark: wrench(3, 1),
      },
      DRAW,
    ],
  },
  gap: {
    names: { gap, tail: part(BOLT, 2) },
    steps: [
      { say: `The bolt and its tail are one piece, with an open gap between them. ${MAKE_WAY}`, mark: ASIDE },
      { when: wayIsOpen, say: "Steer the wrench through the gap, to the mark.", mark: wrench(0, 2) },
      { say: "Send the wrench down and left, into the tail. The whole bolt will follow." },
    ],
  },
  ratchet: {
    names: { gap, pivot: part(3), lever: place(1, -1) },
    steps: [{ say: "The pivot reaches into a gap of the bolt, and can drive it along. Push its lever to the right with the hook’s arm." }],
  },
  passenger: {
    names: { slider: part(3, 1), track: coil(1), wall: place(1, -1), bolt: part(BOLT, 2) },
    steps: [
      {
        say: "This track is part of the bolt, so its slider must go along, and the wall is in its way. Move the hook to the mark.",
        mark: hook(-1, 0, "E"),
      },
      { say: "Move the hook right, to push the slider clear of the wall." },
      { when: lies(3, (x) => x > 1), say: "Back the hook off, turn its arm up again, and move it to the mark.", mark: hook(-1, 2) },
      { say: "Turn the hook clockwise (R), so that its arm presses the bolt down." },
    ],
  },
};
