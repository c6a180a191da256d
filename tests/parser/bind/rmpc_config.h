// Types for all that the example config and theme of the music player rmpc hold.
//
// Where a Rust enum has many variants without data, its twin is an untagged variant of a plain enum
// and the few others, which spares a std::variant of thirty alternatives.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "rondo/bind.h"

namespace rondo::test::rmpc {

using Text = std::optional<std::string>;
using Path = std::optional<std::filesystem::path>;

// Declares a plain enum and binds it.
#define RMPC_ENUM(Name, ...)                        \
    enum class Name : std::uint8_t { __VA_ARGS__ }; \
    RONDO_ENUM(Name, __VA_ARGS__)

RMPC_ENUM(Align, Left, Center, Right);
RMPC_ENUM(Direction, Horizontal, Vertical);
RMPC_ENUM(SongTag, Disc, Track, Artist, Title, Album, Date, Duration, Filename);

struct NoOptions {};
RONDO_STRUCT(NoOptions);

struct TextStyle {
    Text fg, bg, modifiers;
};
RONDO_STRUCT((TextStyle, skip_default), fg, bg, modifiers);

struct Toggle {
    Text on_label, off_label, oneshot_label;
    std::optional<TextStyle> on_style, off_style, oneshot_style;
};
RONDO_STRUCT(Toggle, on_label, off_label, oneshot_label, on_style, off_style, oneshot_style);

RMPC_ENUM(PlainStatus, Volume, Elapsed, Duration, Bitrate);
using DetailedStatus = std::variant<NoOptions, NoOptions, NoOptions, NoOptions, NoOptions, Toggle,
                                    Toggle, Toggle, Toggle>;
RONDO_VARIANT(DetailedStatus, QueueLength, QueueTimeTotal, StateV2, InputBuffer, InputMode,
              RepeatV2, RandomV2, ConsumeV2, SingleV2);
using AnyStatus = std::variant<PlainStatus, DetailedStatus>;
RONDO_VARIANT((AnyStatus, untagged), Plain, Detailed);

using Scoped = std::variant<SongTag, AnyStatus>;
RONDO_VARIANT(Scoped, Song, Status);
using Subject = std::variant<SongTag, Scoped>;
RONDO_VARIANT((Subject, untagged), OfSong, Scoped);

struct Label;

struct Replacement {
    std::string match;
    std::shared_ptr<Label> replace;
};
RONDO_STRUCT(Replacement, (match, required), (replace, required));

struct Replace {
    std::shared_ptr<Label> content;
    std::vector<Replacement> replacements;
};
RONDO_STRUCT(Replace, (content, required), replacements);
using Transform = std::variant<Replace>;
RONDO_VARIANT(Transform, Replace);

using LabelKind = std::variant<std::string, Subject, std::vector<Label>, Transform>;
RONDO_VARIANT(LabelKind, Text, Property, Group, Transform);

struct Label {
    LabelKind kind;
    std::optional<TextStyle> style;
    std::optional<std::shared_ptr<Label>> fallback;
    std::optional<Align> align;
};
RONDO_STRUCT((Label, skip_default), (kind, required), style, (fallback, "default"), align);

struct LabelPane {
    std::vector<Label> content;
    Align align = Align::Left;
    std::uint16_t scroll_speed = 0;
};
RONDO_STRUCT(LabelPane, content, align, scroll_speed);

struct SliderSymbols {
    std::string filled, thumb, track;
};
RONDO_STRUCT(SliderSymbols, filled, thumb, track);
struct Slider {
    SliderSymbols symbols;
};
RONDO_STRUCT(Slider, symbols);
using VolumeKind = std::variant<Slider>;
RONDO_VARIANT(VolumeKind, (Slider, newtype));
struct VolumePane {
    VolumeKind kind;
};
RONDO_STRUCT(VolumePane, kind);

RMPC_ENUM(PlainPane, AlbumArt, Lyrics, Queue, Directories, Artists, AlbumArtists, Albums, Playlists,
          Search, Tabs, TabContent, ProgressBar);
using DetailedPane = std::variant<NoOptions, NoOptions, LabelPane, VolumePane>;
RONDO_VARIANT(DetailedPane, Empty, QueueHeader, Property, Volume);
using AnyPane = std::variant<PlainPane, DetailedPane>;
RONDO_VARIANT((AnyPane, untagged), Plain, Detailed);

RMPC_ENUM(BorderSet, Plain, Rounded);
struct InheritedBorder {
    BorderSet parent = BorderSet::Plain;
    Text top_left, top_right, bottom_left, bottom_right;
};
RONDO_STRUCT(InheritedBorder, parent, top_left, top_right, bottom_left, bottom_right);
using BorderSymbols = std::variant<std::monostate, std::monostate, InheritedBorder>;
RONDO_VARIANT(BorderSymbols, Plain, Rounded, Inherited);

struct Cell;

struct Split {
    Text size;
    Direction direction = Direction::Horizontal;
    std::vector<Cell> panes;
};
RONDO_STRUCT(Split, size, direction, panes);

using Area = std::variant<AnyPane, std::string, Split>;
RONDO_VARIANT(Area, Pane, Component, Split);

// A tab, or a part of a split.
struct Cell {
    Text name, size, borders;
    BorderSymbols border_symbols;
    std::vector<Label> border_title;
    Align border_title_alignment = Align::Left;
    Area pane;
};
RONDO_STRUCT((Cell, skip_default), name, size, borders, border_symbols, border_title,
             border_title_alignment, (pane, required));

RMPC_ENUM(PlainAction, Quit, ShowHelp, CommandMode, ShowCurrentSongInfo, ShowOutputs, ShowDecoders,
          ShowDownloads, ToggleRepeat, ToggleRandom, ToggleConsume, ToggleSingle, TogglePause, Stop,
          NextTrack, PreviousTrack, SeekForward, SeekBack, VolumeUp, VolumeDown, NextTab,
          PreviousTab, Update, Rescan, AddRandom, Close, Confirm, Up, Down, Left, Right, PaneUp,
          PaneDown, PaneLeft, PaneRight, MoveUp, MoveDown, UpHalf, DownHalf, PageUp, PageDown, Top,
          Bottom, ScrollFocusedToTop, ScrollFocusedToMiddle, ScrollFocusedToBottom, Select,
          InvertSelection, EnterSearch, NextResult, PreviousResult, Add, AddAll, Delete, Rename,
          FocusInput, ShowInfo, DeleteAll, Play, JumpToCurrent, Shuffle);

RMPC_ENUM(Duplicates, Ask, All);
struct SaveModal {
    bool all = false;
    Duplicates duplicates_strategy = Duplicates::Ask;
};
RONDO_STRUCT(SaveModal, all, duplicates_strategy);
using SaveKind = std::variant<SaveModal>;
RONDO_VARIANT(SaveKind, Modal);
struct Save {
    SaveKind kind;
    bool current = false;
};
RONDO_STRUCT(Save, kind, current);

using Copied = std::variant<std::monostate, std::vector<Label>>;
RONDO_VARIANT(Copied, DisplayedValue, Metadata);
struct CopyContent {
    Copied content;
    bool all = false;
};
RONDO_STRUCT(CopyContent, content, all);
using CopyKind = std::variant<std::vector<std::pair<std::string, CopyContent>>, CopyContent>;
RONDO_VARIANT(CopyKind, Modal, (Content, newtype));
struct Copy {
    CopyKind kind;
};
RONDO_STRUCT(Copy, kind);

using DetailedAction =
    std::variant<NoOptions, NoOptions, NoOptions, NoOptions, std::string, Save, Copy>;
RONDO_VARIANT(DetailedAction, Partition, ContextMenu, Rate, SelectAlbum, SwitchToTab, Save,
              CopyToClipboard);
using Action = std::variant<PlainAction, DetailedAction>;
RONDO_VARIANT((Action, untagged), Plain, Detailed);

struct Keybinds {
    std::map<std::string, Action> global, navigation, queue;
};
RONDO_STRUCT(Keybinds, global, navigation, queue);

struct SortFormat {
    bool group_by_type = false, reverse = false;
};
RONDO_STRUCT(SortFormat, group_by_type, reverse);
using DirectorySort = std::variant<SortFormat>;
RONDO_VARIANT(DirectorySort, SortFormat);

struct Pixels {
    std::uint16_t width = 0, height = 0;
};
RONDO_STRUCT(Pixels, width, height);
RMPC_ENUM(ImageMethod, Auto, Kitty, Sixel);
struct AlbumArt {
    ImageMethod method = ImageMethod::Auto;
    Pixels max_size_px;
    std::vector<std::string> disabled_protocols;
    Align vertical_align = Align::Left, horizontal_align = Align::Left;
};
RONDO_STRUCT(AlbumArt, method, max_size_px, disabled_protocols, vertical_align, horizontal_align);

struct SearchTag {
    std::string value, label;
};
RONDO_STRUCT(SearchTag, value, label);
RMPC_ENUM(SearchMode, Exact, Contains);
struct Search {
    bool case_sensitive = true, ignore_diacritics = true, search_button = true;
    SearchMode mode = SearchMode::Exact;
    std::vector<SearchTag> tags;
};
RONDO_STRUCT(Search, case_sensitive, ignore_diacritics, search_button, mode, tags);

RMPC_ENUM(AlbumDisplay, NameOnly, SplitByDate);
struct Artists {
    AlbumDisplay album_display_mode = AlbumDisplay::NameOnly;
    SongTag album_sort_by = SongTag::Title;
    std::vector<SongTag> album_date_tags;
};
RONDO_STRUCT(Artists, album_display_mode, album_sort_by, album_date_tags);

struct Config {
    std::string address;
    Text password, theme;
    Path cache_dir;
    std::optional<std::vector<std::string>> on_song_change, on_exit;
    unsigned volume_step = 0, max_fps = 0, scrolloff = 0, scroll_amount = 0;
    std::optional<unsigned> status_update_interval_ms, rewind_to_start_sec,
        queue_disable_current_item_style_timeout_ms;
    bool wrap_navigation{}, enable_mouse{}, enable_focus_events{}, enable_config_hot_reload{},
        enable_keepalive{}, enable_lyrics_hot_reload{}, keep_state_on_song_change{},
        reflect_changes_to_playlist{}, select_current_song_on_change{}, ignore_leading_the{},
        auto_open_downloads{}, quit_closes_modal{};
    std::vector<SongTag> browser_song_sort;
    DirectorySort directories_sort;
    AlbumArt album_art;
    Keybinds keybinds;
    Search search;
    Artists artists;
    std::vector<Cell> tabs;
};
RONDO_STRUCT(Config, address, password, theme, cache_dir, on_song_change, on_exit, volume_step,
             max_fps, scrolloff, scroll_amount, status_update_interval_ms, rewind_to_start_sec,
             queue_disable_current_item_style_timeout_ms, wrap_navigation, enable_mouse,
             enable_focus_events, enable_config_hot_reload, enable_keepalive,
             enable_lyrics_hot_reload, keep_state_on_song_change, reflect_changes_to_playlist,
             select_current_song_on_change, ignore_leading_the, auto_open_downloads,
             quit_closes_modal, browser_song_sort, directories_sort, album_art, keybinds, search,
             artists, tabs);

// All the fields but the five symbols are styles.
struct Symbols {
    std::string song, dir, playlist, marker, ellipsis;
    std::map<std::string, std::optional<TextStyle>> styles;
};
RONDO_STRUCT(Symbols, song, dir, playlist, marker, ellipsis, (styles, flatten));

struct LevelStyles {
    TextStyle info, warn, error, debug, trace;
};
RONDO_STRUCT(LevelStyles, info, warn, error, debug, trace);

struct Bar {
    std::vector<std::string> symbols;
    std::optional<TextStyle> track_style, elapsed_style, thumb_style, ends_style;
    bool use_track_when_empty = false;
};
RONDO_STRUCT(Bar, symbols, track_style, elapsed_style, thumb_style, ends_style,
             use_track_when_empty);

struct TabBar {
    TextStyle active_style, inactive_style;
};
RONDO_STRUCT(TabBar, active_style, inactive_style);

struct Lyrics {
    bool timestamp = true;
};
RONDO_STRUCT(Lyrics, timestamp);

struct Column {
    Label prop, label_prop;
    std::string width;
    Align alignment = Align::Left;
};
RONDO_STRUCT(Column, prop, label_prop, width, alignment);

struct Theme {
    Path default_album_art_path;
    std::string format_tag_separator;
    std::vector<unsigned> browser_column_widths;
    Text background_color, text_color, header_background_color, modal_background_color;
    bool modal_backdrop = true;
    TextStyle preview_label_style, preview_metadata_group_style, highlighted_item_style,
        current_item_style, borders_style, highlight_border_style;
    Symbols symbols;
    LevelStyles level_styles;
    Bar progress_bar, scrollbar;
    TabBar tab_bar;
    Lyrics lyrics;
    std::vector<Label> browser_song_format;
    std::vector<Column> song_table_format;
    Area layout;
    std::map<std::string, Area> components;
};
RONDO_STRUCT(Theme, default_album_art_path, format_tag_separator, browser_column_widths,
             background_color, text_color, header_background_color, modal_background_color,
             modal_backdrop, preview_label_style, preview_metadata_group_style,
             highlighted_item_style, current_item_style, borders_style, highlight_border_style,
             symbols, level_styles, progress_bar, scrollbar, tab_bar, lyrics, browser_song_format,
             song_table_format, layout, components);

#undef RMPC_ENUM

}  // namespace rondo::test::rmpc
