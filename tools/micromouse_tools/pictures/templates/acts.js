// The parts of a run. Each has `stops`, the times of its steps, and a `duration`.
// `showStep` draws what changes from step to step, and gives a caption and readings.

const LOOP_SECONDS = 1.2;
const USUAL_STEP_SECONDS = 0.3; // where the run gives no time
const LAST_STEP = run.record.length - 1;
const VISITS = new Map([...new Set(run.record)].map((cell, index) => [cell, index + 1]));

/** The map after a step, with numbers in the cells that no line hides. */
function showKnowledge(step, hidden = []) {
  const knowledge = knowledgeAfter(step), isHidden = new Set(hidden);
  const visited = new Set(run.isSweep ? run.record.slice(0, step + 1) : []);
  const numberOf = (cell) => (run.isSweep ? (visited.has(cell) ? VISITS.get(cell) : -1) : knowledge.distances[cell]);
  floor.showMap(knowledge);
  marks.showAfter(step);
  floor.showNumbers((cell) => (isHidden.has(cell) ? -1 : numberOf(cell)));
  const isGoalKnown = step >= run.goalStep || (maze.goals.length && !run.isSweep);
  byId("goals").style.display = isGoalKnown ? "" : "none";
  return knowledge;
}

function exploreCaption(step) {
  const isHome = run.record[step] === maze.start;
  if (step === run.goalStep) return `It has reached the ${maze.goalName}, after ${count(step, "move")}.`;
  if (run.isSweep) return "It sweeps the floor in a spiral.";
  if (run.goalStep < 0 || step < run.goalStep) return `It looks for the ${maze.goalName}, and learns the walls as it goes.`;
  if (step === LAST_STEP) return isHome ? "It is back at the start." : "The exploration ended here.";
  return `It has been to the ${maze.goalName}, and continues to explore.`;
}

function exploreAct() {
  const track = run.exploration;
  const stepSeconds = run.exploreSeconds > 0 && LAST_STEP ? run.exploreSeconds / LAST_STEP : USUAL_STEP_SECONDS;
  // A lost robot records cells that it never reached. They are shown at the end.
  while (track && track.entries.length <= LAST_STEP) track.entries.push(track.seconds.at(-1));
  return {
    name: "Explore",
    showsNumbers: byId("show-numbers")?.defaultChecked,
    ...(track ? motionAlong(track) : motionThrough(run.record, stepSeconds)),
    track,
    plots: plotsOf(track, false),
    endsInMishap: run.hasFailed,
    failure: run.hasSetOffAgain ? "" : run.failure,
    showStep(step) {
      const cell = run.record[step], distance = showKnowledge(step).distances[cell];
      floor.showLines({ walk: run.record.slice(0, step + 1) });
      const readings = { Move: `${grouped(step)}/${grouped(LAST_STEP)}`, Cell: placeOf(cell) };
      const showsDistances = !run.isSweep && byId("show-numbers")?.checked;
      if (showsDistances) readings["Flood distance"] = distance < 0 ? "no way" : grouped(distance);
      return { caption: exploreCaption(step), readings };
    },
  };
}

/** The whole walk, then each loop, then what is left. */
function pruneAct() {
  const { loops, record, goalStep, pruned } = run;
  const stops = Array.from({ length: loops.length + 2 }, (_, step) => step * LOOP_SECONDS);
  function linesAt(step) {
    if (step === 0) return { walk: record.slice(0, goalStep + 1) };
    if (step > loops.length) return { kept: pruned };
    const [leaves, back] = loops[step - 1];
    return {
      kept: pruned.slice(0, pruned.indexOf(record[leaves]) + 1),
      loop: record.slice(leaves, back + 1),
      walk: record.slice(back, goalStep + 1),
    };
  }
  const note = run.routeName === "pruned route" ? ""
    : String(pruned) === String(run.route) ? ` The second run drives the ${run.routeName}, which is the same here.`
    : ` The pruned path is not the one driven: the second run drives the ${run.routeName}.`;
  function captionAt(step) {
    if (step === 0) return `The walk to the ${maze.goalName} has ${count(goalStep, "move")} and ${count(loops.length, "loop")}.${note}`;
    if (step > loops.length) return `Without loops, the pruned path has ${count(pruned.length - 1, "move")}.${note}`;
    const [leaves, back] = loops[step - 1];
    return `The walk leaves (${placeOf(record[leaves])}) and is back ${count(back - leaves, "move")} later, so that loop is dropped.`;
  }
  return {
    name: "Prune",
    stops,
    duration: stops.at(-1),
    plots: [],
    showStep(step) {
      const lines = linesAt(step), done = loops.slice(0, step);
      const dropped = done.reduce((sum, [leaves, back]) => sum + back - leaves, 0);
      showKnowledge(LAST_STEP, [...(lines.kept ?? []), ...(lines.loop ?? [])]);
      floor.showLines(lines);
      const readings = {
        Loop: `${grouped(done.length)}/${grouped(loops.length)}`,
        "Moves dropped": grouped(dropped),
        "Moves left": grouped(goalStep - dropped),
      };
      return { caption: captionAt(step), readings };
    },
  };
}

function driveAct() {
  const { route, secondRun: track } = run;
  const colours = track?.isMeasured ? "its speed" : "the speed that was planned";
  const caption = track
    ? `It drives the ${run.routeName}. The colour shows ${colours}.`
    : `The ${run.routeName}, which has not been driven to its end.`;
  return {
    name: track ? "Second run" : "Route",
    ...(track ? motionAlong(track) : motionThrough(route, USUAL_STEP_SECONDS)),
    track,
    trail: track && new Trail(track),
    plots: plotsOf(track, true),
    endsInMishap: Boolean(track) && !run.hasArrived,
    failure: run.hasSetOffAgain ? run.failure : "",
    showStep(step) {
      showKnowledge(LAST_STEP, route);
      floor.showLines({ walk: run.record, kept: track ? [] : route.slice(0, step + 1) });
      return { caption, readings: { Move: `${grouped(step)}/${grouped(route.length - 1)}`, Cell: placeOf(route[step]) } };
    },
  };
}

/** From the board's log, so it shows where the robot believed itself to be. */
function crashAct() {
  const track = run.lastSeconds;
  return {
    name: "Crash",
    ...motionAlong(track),
    stops: track.seconds,
    track,
    trail: new Trail(track),
    plots: plotsOf(track, true),
    endsInMishap: true,
    failure: run.failure,
    showStep(step) {
      showKnowledge(LAST_STEP, run.route);
      floor.showLines({ walk: run.route.length ? run.route : run.record });
      const readings = { "Before the crash": `${(track.seconds.at(-1) - track.seconds[step]).toFixed(2)} s` };
      return { caption: run.crash.join(" "), readings };
    },
  };
}

/** Of a user's firmware: its true path, from power-up to the end. */
function firmwareAct() {
  const track = run.exploration;
  return {
    ...exploreAct(),
    name: "Run",
    trail: new Trail(track),
    plots: plotsOf(track, true),
    printed: new PrintedLines(run.printed),
    ending: run.ending,
    showStep(step) {
      showKnowledge(step);
      floor.showLines({ walk: run.record.slice(0, step + 1) });
      const hasArrived = run.goalStep >= 0 && step >= run.goalStep;
      const caption = hasArrived ? `It has reached the ${maze.goalName}.` : "The line is its true path, and the colour shows its speed.";
      return { caption, readings: { Move: `${grouped(step)}/${grouped(LAST_STEP)}`, Cell: placeOf(run.record[step]) } };
    },
  };
}

const hasPruning = run.pruned.length > 1 && (run.loops.length > 0 || !run.isSweep);
const ACTS = run.printed && run.exploration ? [firmwareAct()] : [exploreAct(), hasPruning && pruneAct(), run.route.length > 1 && driveAct(),
  run.lastSeconds && crashAct()].filter(Boolean);
