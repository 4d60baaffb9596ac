import { startDialogs } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { ignoreSecondClicks } from "../lib/double-click.js";
import { showFailedRequests } from "../lib/errors.js";
import { page } from "../lib/page.js";
import { identifyPosts } from "../lib/resends.js";
import { startCommands } from "../live/commands.js";
import { connect } from "../live/connection.js";
import { startDiceRequests } from "../live/dice-requests.js";
import { startMissedSteps } from "../live/missed-steps.js";
import { followOwnCharacter } from "../live/own-character.js";
import { startPlayerName } from "../live/player-name.js";
import { shareDrags } from "../live/shared-drag.js";
import { startSightingNews } from "../live/sightings.js";
import { startSignals } from "../live/signals.js";
import { startStaging } from "../live/staging.js";
import { startStrip } from "../live/strip.js";
import { startTurnAlerts } from "../live/turn-alerts.js";
import { fitMap, startCamera, zoomToTouchable } from "../map/camera.js";
import { commandedTroops, figuresMatching } from "../map/pieces.js";
import { select, startSelection } from "../map/selection.js";
import { startApplyTotal } from "../panel/apply-total.js";
import { startAreaPanel } from "../panel/areas.js";
import { startBuilder } from "../panel/builder.js";
import { startCard } from "../panel/card.js";
import { startCommander } from "../panel/commander.js";
import { startDeeds } from "../panel/deeds.js";
import { startFogControls } from "../panel/fog.js";
import { startForecast } from "../panel/forecast.js";
import { startForms } from "../panel/forms.js";
import { startLayout } from "../panel/layout.js";
import { startMenu } from "../panel/menu.js";
import { startPresets } from "../panel/presets.js";
import { startScenario } from "../panel/scenario.js";
import { startSentences } from "../panel/sentences.js";
import { startShareOdds } from "../panel/share-odds.js";
import { startSteppers } from "../panel/steppers.js";
import { startStagingControls } from "../table/controls.js";
import { startGmLink } from "../table/gm-link.js";
import { startDiceTool } from "../tools/dice.js";
import { startFiles } from "../tools/files.js";
import { startKeys } from "../tools/keys.js";
import { startPointer } from "../tools/pointer.js";
import { currentTool, startToolbox } from "../tools/toolbox.js";
import { startViewAs } from "./view-as.js";

ignoreSecondClicks();
identifyPosts();
showFailedRequests();
startLayout();
startCamera();
startSelection();
startToolbox();
startPointer(currentTool);
startKeys();
startCard();
startDeeds();
startForms();
startBuilder();
startStrip();
startPresets();
startSteppers();
startShareOdds();
startCommands();
startDiceTool();
startDiceRequests();
startDialogs();
startMenu();
startScenario();
startViewAs();
startStaging();
startSignals();
if (page.role !== "watch") startAreaPanel();
startSightingNews();
shareDrags();
startPlayerName();
if (page.role === "gm") {
  startApplyTotal();
  startFiles();
  startGmLink();
  startStagingControls();
  startCommander();
  startForecast();
  startFogControls();
  startSentences();
}
connect();

byId("fit").addEventListener("click", fitMap);

if (page.role === "side") {
  startTurnAlerts();
  startMissedSteps();
  followOwnCharacter();
  const [own, figures] = [commandedTroops(), figuresMatching(".given")];
  if (matchMedia("(pointer: coarse), (max-width: 760px)").matches)
    zoomToTouchable([...own.flatMap((troop) => troop.squares), ...figures.map((f) => f.square)]);
  if (figures.length) select([], figures[0].id);
  else if (own.length === 1 && document.body.dataset.player) select([own[0].id]);
}

const home = sessionStorage.getItem("home");
if (home && page.role === "gm") {
  byId("home-link").setAttribute("href", home);
  byId("home-link").hidden = false;
}
