import "../ui/theme.css";
import { mount } from "svelte";
import { listenForZoom } from "../ui/zoom.ts";
import Shell from "./Shell.svelte";

listenForZoom();
mount(Shell, { target: document.body });
