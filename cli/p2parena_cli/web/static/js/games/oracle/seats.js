// A player's place at the table.

import { showSheet } from "../../dialogs.js";
import { avatar, counted, h, range, seatColour } from "../../dom.js";
import { presence } from "../../presence.js";
import { sign } from "./art.js";
import { card, chip, ELEMENTS, sorted } from "./cards.js";

const OUT = { killed: "Killed", died: "Died", decked: "Decked out", left: "Left" };

function oinks(player) {
  const coin = (element) => {
    const words = counted(player.oinks[element], `${element} Oink`);
    return h("span.oink", { title: words, role: "img", "aria-label": words }, sign(element), player.oinks[element]);
  };
  return h("span.oinks", ELEMENTS.map(coin));
}

function showCards(player, view) {
  const pile = (title, faces) => [
    h("h2", title),
    h(".spread", faces.length ? faces.map((face) => card(face, view.spells)) : "None"),
  ];
  showSheet(
    `${player.name}'s cards`,
    pile("Spells", player.specials),
    pile("Under the deck", player.bottom),
    pile("Discard pile", player.discard),
  );
}

function holdings(player, view, mine) {
  const slot = (index) => (player.bar[index] ? chip(player.bar[index].face, view.spells) : h("span.mini.slot"));
  const words = `${player.name}'s spells and discards`;
  return h(
    "span.holdings",
    h("span", { title: "Cards left in the deck" }, "Deck ", h("b", player.deck)),
    h(
      "button.spell-count",
      { title: words, "aria-label": words, onclick: () => showCards(player, view) },
      `✦${player.specials.length}`,
    ),
    !mine && view.bar_size > 0 && h("span.charge", { title: "Charge bar" }, "Bar", range(view.bar_size).map(slot)),
  );
}

/** `aim` is given while this player can be attacked: {chosen, wanted, onclick}. */
export function seatPlate(state, seat, aim) {
  const { view } = state;
  const player = view.players[seat];
  const mine = seat === view.seat;
  const seen = mine || player.out ? [] : sorted(player.hand).filter(({ face }) => face);
  const is = {
    mine,
    out: player.out,
    active: view.turn === seat,
    attacked: view.attack?.defender === seat,
    aimed: aim?.chosen,
  };
  return h(
    ".seat",
    {
      key: seat,
      "data-seat": seat,
      is,
      vars: { seat: seatColour(seat), life: player.life / view.max_life },
      role: "group",
      "aria-label": player.name,
    },
    h("span.who", avatar(player.name, seat), h("strong", { title: player.name }, player.name), presence(state, seat)),
    h(
      "span.vitals",
      h("span.life", { title: `${player.life} of ${view.max_life} life` }, h("b", player.life), h("span.gauge")),
      player.shield > 0 && h("span.tag.shield", `Shield ${player.shield}`),
      player.burn > 0 && h("span.tag.burn", `Burn ${player.burn}`),
      player.kills > 0 && h("span.tag.kills", counted(player.kills, "KILL")),
    ),
    player.out ? h("span.fate", OUT[player.out]) : [oinks(player), holdings(player, view, mine)],
    seen.length > 0 &&
      h(
        "span.exposed",
        "Hand",
        seen.map(({ face }) => chip(face, view.spells)),
      ),
    aim &&
      h("button.aim", {
        is: { wanted: aim.wanted },
        "aria-label": `Aim at ${player.name}`,
        "aria-pressed": aim.chosen,
        onclick: aim.onclick,
      }),
  );
}
