"""Banners of troops and sides, and portraits of figures."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from rules.core.battle import AnyBattle
from rules.core.events import Event
from rules.core.knowledge import AnyKnowledge
from rules.core.parts import KeyedPart
from rules.core.scene import AnyScene, Command
from rules.core.unit import Unit
from rules.errors import Malformed
from rules.grid.field import Digest
from rules.parsing import MAX_NAME, Name

OwnerKind = Literal["troop", "figure", "side"]
OWNER_KINDS: tuple[OwnerKind, ...] = get_args(OwnerKind)
PICTURE_NOUNS = {"troop": "banner", "figure": "portrait", "side": "banner"}


class Art(Struct, frozen=True):
    id: Annotated[str, Meta(pattern=r"\A(troop|figure|side):")]
    """Its owner's kind and id, such as `troop:pikes`."""
    image: Digest

    @property
    def owner(self) -> tuple[str, str]:
        kind, _, owner_id = self.id.partition(":")
        return kind, owner_id


Pictures = Mapping[str, Art]


class ArtPart(KeyedPart[Art]):
    name, noun = "art", "picture"
    shape = list[Art]
    set_by = "play"  # A battle file holds no pictures.

    def seen(self, value: Pictures, knowledge: AnyKnowledge) -> Pictures:
        return {id_: art for id_, art in value.items() if _sees_owner(knowledge, *art.owner)}

    def state(self, battle: AnyBattle) -> dict[str, Any]:
        pictures = (art for _, art in sorted(self.of(battle).items()))
        return {self.name: [dict([art.owner], image=art.image) for art in pictures]}


ART = ArtPart()


class ArtChanged(Event, frozen=True, kw_only=True, tag="art_changed"):
    wording = "The GM {summary} of {name}"
    in_report = in_gif = False
    cue = "new_art"
    name: str
    summary: str
    troop: str | None = None
    figure: str | None = None
    side: str | None = None

    @property
    def troops(self) -> tuple[str, ...]:
        return (self.troop,) if self.troop else ()

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.figure,) if self.figure else ()


class SetArt(Command, frozen=True, kw_only=True, tag="set_art"):
    """Gives a stored picture to one troop, figure or side. A null `image` removes it."""

    gm_only = "change banners and portraits"
    image: Digest | None
    troop: Name | None = None
    figure: Name | None = None
    side: Name | None = None

    def perform(self, scene: AnyScene) -> None:
        named = {kind: id_ for kind in OWNER_KINDS if (id_ := getattr(self, kind))}
        kind, owner = find_owner(scene.battle, named)
        _give(scene, kind, owner.id, self.image)
        summary = f"{'set' if self.image else 'removed'} the {PICTURE_NOUNS[kind]}"
        scene.tell(ArtChanged(name=owner.name, summary=summary, **{kind: owner.id}))


def find_owner(battle: AnyBattle, named: Mapping[OwnerKind, str]) -> tuple[OwnerKind, Any]:
    """The one troop, figure or side whose id is given."""
    if len(named) != 1:
        raise Malformed("invalid", "Give the id of exactly one “troop”, “figure” or “side”.")
    [(kind, owner_id)] = named.items()
    if (owner := _owners(battle, kind).get(owner_id)) is None:
        raise Malformed(f"unknown_{kind}", f"There is no {kind} “{owner_id[:MAX_NAME]}”.")
    return kind, owner


def own_picture(battle: AnyBattle, kind: OwnerKind, owner_id: str) -> str | None:
    art = ART.of(battle).get(f"{kind}:{owner_id}")
    return art.image if art else None


def banner_picture(battle: AnyBattle, troop: Unit) -> str | None:
    return own_picture(battle, "troop", troop.id) or own_picture(battle, "side", troop.side)


def art_digests(battle: AnyBattle) -> set[str]:
    return {art.image for art in ART.of(battle).values()}


def copy_banner(scene: AnyScene, original_id: str, copy_id: str) -> None:
    if image := own_picture(scene.battle, "troop", original_id):
        _give(scene, "troop", copy_id, image)


def drop_ownerless_art(scene: AnyScene, kind: OwnerKind) -> None:
    """Call it after a removal, or a newcomer with the same id would inherit the picture."""
    pictures, owners = ART.of(scene.battle), _owners(scene.battle, kind)
    kept = {k: art for k, art in pictures.items() if art.owner[0] != kind or art.owner[1] in owners}
    if len(kept) < len(pictures):
        scene.set(ART, kept)


def _give(scene: AnyScene, kind: OwnerKind, owner_id: str, image: str | None) -> None:
    key = f"{kind}:{owner_id}"
    others = {id_: art for id_, art in ART.of(scene.battle).items() if id_ != key}
    scene.set(ART, {**others, key: Art(key, image)} if image else others)


def _owners(battle: AnyBattle, kind: str) -> Mapping[str, Any]:
    if kind == "figure":
        return battle.figures
    return battle.troops if kind == "troop" else battle.sides_by_id


def _sees_owner(knowledge: AnyKnowledge, kind: str, owner_id: str) -> bool:
    if (owner := _owners(knowledge.whole, kind).get(owner_id)) is None:
        return False
    if kind == "figure":
        return knowledge.sees_figure(owner)
    return kind == "side" or knowledge.sees(owner)
