package dev.freshet.scenario.model;

/** An item in one of a scenario's lists. */
public sealed interface ScenarioPart permits Feed, Step, Fault, Check, StandInSetting {}
