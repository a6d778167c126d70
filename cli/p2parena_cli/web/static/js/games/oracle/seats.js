// A player's place at the table.

import { avatar, counted, h, range, seatColour } from "../../dom.js";
import { presence } from "../../presence.js";
import { sign } from "./art.js";
import { chip, ELEMENTS, sorted } from "./cards.js";
import { FATES, showPlayer } from "./closer.js";
import { tally } from "./signs.js";

function oinks(player) {
  const coin = (element) => {
    const words = counted(player.oinks[element], `${element} Oink`);
    return h("span.oink", { title: words, role: "img", "aria-label": words }, sign(element), player.oinks[element]);
  };
  return h("span.oinks", ELEMENTS.map(coin));
}

function holdings(player, view, mine) {
  const slot = (index) => (player.bar[index] ? chip(player.bar[index].face, view.spells) : h("span.mini.slot"));
  const spells = player.specials.length;
  return h(
    "span.holdings",
    tally("deck", player.deck, `${counted(player.deck, "card")} in the deck`),
    tally("spells", spells, counted(spells, "spell")),
    !mine &&
      view.bar_size > 0 &&
      h("span.charge", { role: "group", "aria-label": "Bar" }, h("span.word", "Bar"), range(view.bar_size).map(slot)),
  );
}

function vitals(player, view) {
  const { life, shield, burn, kills, out } = player;
  return h(
    "span.vitals",
    out ? h("span.fate", FATES[out]) : [tally("life", life, `${life} of ${view.max_life} life`), h("span.gauge")],
    shield > 0 && tally("shield", shield, `Shield of ${shield}`),
    burn > 0 && tally("burn", burn, `Burning for ${counted(burn, "turn")}`),
    kills > 0 && tally("kills", kills, counted(kills, "KILL")),
  );
}

function plateButton(seat, view, aim) {
  const { name } = view.players[seat];
  const aiming = Boolean(aim?.onclick);
  const words = aiming ? `Aim at ${name}` : `${name}: ${aim?.chosen ? "your target. Show " : ""}details`;
  return h("button.whole", {
    is: { aim: aiming, wanted: aiming && aim.wanted },
    "aria-label": words,
    title: words,
    onclick: aim?.onclick || (() => showPlayer(seat, view)),
  });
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
    h("span.who", avatar(player.name, seat), h("strong", player.name)),
    h("span.link", presence(state, seat)),
    vitals(player, view),
    !player.out && [oinks(player), holdings(player, view, mine)],
    seen.length > 0 &&
      h(
        "span.exposed",
        "Hand",
        seen.map(({ face }) => chip(face, view.spells)),
      ),
    plateButton(seat, view, aim),
  );
}
