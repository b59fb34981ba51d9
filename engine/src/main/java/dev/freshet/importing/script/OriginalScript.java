package dev.freshet.importing.script;

/**
 * One of the user's scripts.
 *
 * @param name its path as reports show it
 * @param home its path below the folder that was imported
 * @param ordered whether its name fixes its turn, as a numbered migration's does
 */
public record OriginalScript(String name, String home, String text, boolean ordered) {}
