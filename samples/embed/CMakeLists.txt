cmake_minimum_required(VERSION 3.20)
project(packer C)

find_package(dxflags 0.1 REQUIRED)

add_executable(packer packer.c)
target_link_libraries(packer PRIVATE dxflags::dxflags)

# The gate. In a real build, `shaders` lists the outputs of your dxc commands.
set(shaders ${PROJECT_SOURCE_DIR}/../features/TiledResources.dxil)
add_custom_command(
  OUTPUT shaders.checked
  COMMAND dxflags::command check --target fl12_0+sm6.6 ${shaders}
  COMMAND ${CMAKE_COMMAND} -E touch shaders.checked
  DEPENDS dxflags::command ${shaders}
  VERBATIM)
add_custom_target(check_shaders ALL DEPENDS shaders.checked)
